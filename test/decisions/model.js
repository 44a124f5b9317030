// What edits should come to, stated as plainly as possible. A concept is known by the first spelling of its tag.

export const SPELLINGS = {
  Photos: "Photo",
  Hotels: "Hotel",
  Humor: "Humour",
  Colors: "Colour",
  Trains: "Train",
  Banks: "Bank",
};
export const WORDS = Object.keys(SPELLINGS);

/** Each API has a word that nothing else has, which gives it away. */
export const APIS = [["Photos", "Colors"], ["Hotels"], ["Hotels", "Trains"], ["Humor", "Photos"], ["Banks"], []].map(
  (tags, at) => ({ id: `service-${"abcdef"[at]}`, description: `It offers zq${"abcdef"[at]}word.`, tags }),
);

export const startingModel = (edges) => ({
  concepts: new Set(WORDS),
  names: new Map(),
  edges,
  refused: [],
  themes: new Map(APIS.map(({ id, tags }) => [id, new Set(tags)])),
  untagged: new Map(APIS.map(({ id }) => [id, new Set()])),
});

export const parentsIn = ({ edges }, concept) => edges.flatMap(([child, parent]) => (child === concept ? parent : []));
export const childrenIn = ({ edges }, concept) => edges.flatMap(([child, parent]) => (parent === concept ? child : []));
export const ancestorsIn = (model, concept) =>
  parentsIn(model, concept).flatMap((parent) => [parent, ...ancestorsIn(model, parent)]);

const without = (pairs, ...pair) => pairs.filter((other) => `${other}` !== `${pair}`);

const EFFECTS = {
  accept(model, { a, b }) {
    if (a === b || ancestorsIn(model, b).includes(a)) return false;
    model.edges = [...without(model.edges, a, b), [a, b]];
    model.refused = without(model.refused, a, b);
  },
  reject(model, { a, b }) {
    model.edges = without(model.edges, a, b);
    model.refused.push([a, b]);
  },
  move(model, { a, b }) {
    model.edges = model.edges.filter(([child]) => child !== a);
    return EFFECTS.accept(model, { a, b });
  },
  rename(model, { a, name }) {
    model.names.set(a, name);
  },
  merge(model, { a, b }) {
    const isFarAbove = (low, high) => parentsIn(model, low).some((mid) => ancestorsIn(model, mid).includes(high));
    const headsBranch = parentsIn(model, b).length === 0 && childrenIn(model, b).length > 0;
    if (a === b || (isFarAbove(a, b) && !headsBranch) || isFarAbove(b, a)) return false;
    if (headsBranch) model.edges = model.edges.filter(([child]) => child !== a);
    const joined = (concept) => (concept === a ? b : concept);
    model.edges = model.edges.map((pair) => pair.map(joined)).filter(([child, parent]) => child !== parent);
    for (const set of [...model.themes.values(), ...model.untagged.values()]) if (set.delete(a)) set.add(b);
    model.concepts.delete(a);
  },
  drop(model, { a }) {
    const bridges = childrenIn(model, a).flatMap((child) => parentsIn(model, a).map((parent) => [child, parent]));
    const allowed = bridges.filter((pair) => without(model.refused, ...pair).length === model.refused.length);
    model.edges = [...model.edges.filter((pair) => !pair.includes(a)), ...allowed];
    for (const set of [...model.themes.values(), ...model.untagged.values()]) set.delete(a);
    model.concepts.delete(a);
  },
  tag(model, { api, a }) {
    model.themes.get(api).add(a);
    model.untagged.get(api).delete(a);
  },
  untag(model, { api, a }) {
    if (!model.themes.get(api).delete(a)) return false;
    model.untagged.get(api).add(a);
  },
};
export const EDITS = Object.keys(EFFECTS);

/** The model after an edit, or nothing if the edit must be refused. */
export function after(model, step) {
  const next = structuredClone(model);
  return EFFECTS[step.kind](next, step) === false ? undefined : next;
}
