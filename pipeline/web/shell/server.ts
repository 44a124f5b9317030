import type { CallName, InputOf, OutputOf, Reply } from "../../server/workbench/calls.js";
import { forThePage } from "./wording.js";

async function post<Value>(path: string, body: BodyInit, type: string): Promise<Reply<Value>> {
  const response = await fetch(`workbench/${path}`, { method: "POST", body, headers: { "content-type": type } }).catch(
    () => {
      throw new Error("The server does not answer. Is tagloom serve still running?");
    },
  );
  if (response.ok) return response.json();
  const failure = await response.json().catch(() => undefined);
  throw new Error(
    forThePage(failure?.error?.message ?? `The server answered ${response.status} ${response.statusText}.`),
  );
}

export function call<Name extends CallName>(name: Name, input: InputOf<Name>): Promise<Reply<OutputOf<Name>>> {
  return post(`calls/${name}`, JSON.stringify(input), "application/json");
}

/** Hands a file to the server, and gives the id under which it waits to be imported. */
export async function upload(file: File): Promise<string> {
  const path = `uploads?${new URLSearchParams({ name: file.name })}`;
  return (await post<string>(path, file, "application/octet-stream")).value;
}
