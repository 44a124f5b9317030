import { TagloomError } from "../errors.js";

/** A request that was never sent, because nobody named its host. */
export class RefusedHostError extends TagloomError {
  constructor(url: URL, redirectedFrom?: URL) {
    const lead = redirectedFrom ? `${shownAddress(redirectedFrom)} redirects to ` : "The request is for ";
    super(
      "usage",
      `${lead}${shownAddress(url)}, and ${url.host} is not among the hosts allowed. Nothing was sent there.`,
    );
  }
}

/** An address without its query, which may hold a key or the user's data. */
export function shownAddress(url: URL): string {
  return url.origin + url.pathname;
}

export function parseWebAddress(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (url?.username || url?.password) {
    throw new TagloomError("usage", `The address of ${url.host} holds a user name or a password. Leave them out.`);
  }
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new TagloomError("usage", `${JSON.stringify(address)} is not an http or https address.`);
  }
  return url;
}

/** "example.org" allows the standard ports only, "example.org:8890" allows that port, and a URL stands for its host. */
export function isAllowedHost(url: URL, allowedHosts: readonly string[]): boolean {
  return allowedHosts.some((entry) => {
    const address = entry.includes("://") ? entry : `${url.protocol}//${entry}`;
    return URL.canParse(address) && new URL(address).host === url.host;
  });
}
