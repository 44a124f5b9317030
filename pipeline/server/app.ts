import { Hono } from "hono";
import { getPath } from "hono/utils/url";
import { TagloomError } from "../errors.js";
import type { Project } from "../store/project.js";
import { type AccessRules, access } from "./access.js";
import type { ServerEnv } from "./context.js";
import { failureOf, failureResponse } from "./failures.js";
import { withoutPrefix } from "./site/paths.js";
import { graphStoreRoutes } from "./sparql/graph-store.js";
import { protocolRoutes } from "./sparql/protocol.js";
import type { Queries } from "./sparql/queries.js";
import type { Views } from "./views.js";
import { workbenchRoutes } from "./workbench/routes.js";

export interface AppParts {
  project: Project;
  views: Views;
  queries: Queries;
  rules: AccessRules;
  /** Told of each failure that is the server's or the project's, since the public is not told why. */
  onFault(error: Error): void;
}

export function createApp({ project, views, queries, rules, onFault }: AppParts): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>({ getPath: (request) => withoutPrefix(getPath(request), rules.base()) });
  app.onError((error, context) => {
    const failure = failureOf(error, context.var.viewer === "owner");
    if (failure.status === 500) onFault(error);
    return failureResponse(context, failure);
  });
  app.notFound(() => {
    throw new TagloomError("not-found", "There is nothing at this address.");
  });
  app.use(access(rules), (context, next) => {
    context.set("view", () => views.of(context.var.viewer));
    return next();
  });
  app.route("/", protocolRoutes(queries));
  app.route("/", graphStoreRoutes(queries));
  app.route("/", workbenchRoutes(project));

  return app;
}
