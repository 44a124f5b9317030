export function mix(hash: number, part: number): number {
  const mixed = Math.imul(hash ^ part, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function hashOf(text: string, from: number, to: number): number {
  let hash = -1;
  for (let letter = from; letter < to; letter++) hash = mix(hash, text.charCodeAt(letter));
  return hash;
}
