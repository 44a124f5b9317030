import { Hono } from "hono";
import { getPath } from "hono/utils/url";
import { TagloomError } from "../errors.js";
import { type AccessRules, access } from "./access.js";
import type { ActionThreads } from "./api/action-threads.js";
import { reconciliationRoutes } from "./api/reconciliation.js";
import { apiRoutes } from "./api/routes.js";
import type { ServerEnv } from "./context.js";
import { failureOf, failureResponse, isFault } from "./failures.js";
import { isTaken, withoutPrefix } from "./site/paths.js";
import { siteRoutes, wantsHtml } from "./site/routes.js";
import { graphStoreRoutes } from "./sparql/graph-store.js";
import { protocolRoutes } from "./sparql/protocol.js";
import type { QueryPools } from "./sparql/query-pool.js";
import type { Views } from "./views.js";
import { workbenchRoutes } from "./workbench/routes.js";

export interface AppParts {
  views: Views;
  queries: QueryPools;
  threads: ActionThreads;
  rules: AccessRules;
  title?: string;
  /** Told of each failure that is the server's or the project's, since the public is not told why. */
  onFault(error: Error): void;
}

export function createApp({ views, queries, threads, rules, title, onFault }: AppParts): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>({ getPath: (request) => withoutPrefix(getPath(request), rules.base()) });
  app.onError((error, context) => {
    const failure = failureOf(error, context.var.viewer === "owner");
    if (isFault(failure.status)) onFault(error);
    return failureResponse(context, failure, wantsHtml(context));
  });
  app.notFound(() => {
    throw new TagloomError("not-found", "There is nothing at this address.");
  });
  app.use(access(rules), (context, next) => {
    context.set("view", () => views.of(context.var.viewer));
    return next();
  });
  // Relative links need the closing slash of a sub-path.
  app.use((context, next) => {
    const { pathname } = new URL(rules.base());
    const isBare = `${context.req.path}/` === pathname && !isTaken(context.req.path.slice(1));
    return isBare ? Promise.resolve(context.redirect(pathname, 301)) : next();
  });
  app.route("/", protocolRoutes(queries));
  app.route("/", graphStoreRoutes(queries));
  app.route("/", workbenchRoutes(threads));
  app.route("/", apiRoutes(threads));
  app.route("/", reconciliationRoutes(threads, title));
  app.route("/", siteRoutes(threads, title));
  return app;
}
