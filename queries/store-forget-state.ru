# Removes a graph's states from a project's index in an external store. Tagloom puts IRIs for ?index and ?graph.
PREFIX tl: <https://w3id.org/tagloom/ns#>

DELETE WHERE { GRAPH ?index { ?graph tl:status ?state } }
