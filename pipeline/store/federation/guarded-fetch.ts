import { fetchWhole, PartialResultError, type RemoteReply, type RequestPolicy } from "../../http/http.js";
import { parseResults } from "../../http/results.js";
import { RESULT_FORMATS } from "../../rdf/formats.js";

/** Runs `task` with a `fetch` that keeps to `policy`. A failed request fails the task, even if the task ignores it. */
export async function withGuardedFetch<Result>(
  policy: RequestPolicy,
  task: (guarded: typeof fetch) => Promise<Result>,
): Promise<Result> {
  const finished = new AbortController();
  const signal = AbortSignal.any([finished.signal, ...(policy.signal ? [policy.signal] : [])]);
  let fail: (error: unknown) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const guarded: typeof fetch = async (input, init = {}) => {
    try {
      const request = { method: init.method, headers: init.headers, body: init.body?.toString() };
      const address = input instanceof Request ? input.url : input.toString();
      return asResponse(await fetchWhole(address, request, { ...policy, signal }));
    } catch (error) {
      fail(error);
      // The task is over. Comunica would raise a rejection on streams that nobody listens to any more.
      return new Promise<never>(() => {});
    }
  };
  try {
    return await Promise.race([failure, task(guarded)]);
  } finally {
    finished.abort();
  }
}

function asResponse(reply: RemoteReply): Response {
  // Comunica's streaming parsers take results that break off between two rows for whole ones.
  const mediaType = reply.status === 200 ? (reply.headers.get("content-type") ?? "") : "";
  if (mediaType.startsWith(RESULT_FORMATS.json)) parseResults(reply);
  if (mediaType.startsWith(RESULT_FORMATS.xml) && !/sparql>\s*$/.test(`${reply.body.subarray(-200)}`)) {
    throw new PartialResultError(reply.url, "the XML breaks off");
  }
  const response = new Response(reply.body.length > 0 ? reply.body : null, reply);
  return Object.defineProperty(response, "url", { value: reply.url.href });
}
