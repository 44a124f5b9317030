/** The tests that do not pass, and why. docs/querying.md says the same. */
export const LEFT = {
  "sparql10/open-world/date-2":
    "`!=` is true, where the test wants an error, for one date with a time zone and without",
  "sparql11/functions/bnode01":
    "refused: Oxigraph cannot give two calls of BNODE one node in a solution and another in the next",
};
