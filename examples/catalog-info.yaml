# Three invented APIs, as Backstage lists them.
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: card-payments
  description: Charges and refunds cards for the web shop.
  tags:
    - payment # since the first release
    - card-processing
spec:
  type: openapi
  owner: group:default/checkout
  system: shop
  lifecycle: production
  definition:
    $text: https://example.org/card-payments/openapi.yaml
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: order-messages
  description: Sends customers a text message when their order ships.
  tags: [sms, messaging]
spec:
  type: asyncapi
  owner: group:default/checkout
  system: shop
  lifecycle: experimental
  definition:
    $text: https://example.org/order-messages/asyncapi.yaml
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: geocoder
  description: Finds a delivery address on a map.
spec:
  type: openapi
  owner: group:default/delivery
  lifecycle: production
  definition:
    $text: https://example.org/geocoder/openapi.yaml
