import { xsd } from "../../../rdf/vocabulary.js";
import { nodesOf, operation, rewrite, type SyntaxNode } from "../syntax.js";
import { literal, namedNode } from "../terms.js";

const isArithmetic = ({ type, operator }: SyntaxNode): boolean =>
  type === "operation" && ["+", "-", "*", "/"].includes(operator as string);

function inDoubles(expression: SyntaxNode): unknown {
  if (!isArithmetic(expression)) return operation("*", expression, literal("1", xsd("double")));
  return operation(expression.operator as string, ...(expression.args as SyntaxNode[]).map(inDoubles));
}

const scales = (expression: SyntaxNode): boolean =>
  isArithmetic(expression) &&
  (["*", "/"].includes(expression.operator as string) || (expression.args as SyntaxNode[]).some(scales));

/**
 * Oxigraph leaves some decimal products and quotients unbound, such as 0 * 0.5. Those are done again in doubles.
 * A true error stays one, since neither text nor infinity casts to a decimal.
 */
function withDecimalFallback(expression: SyntaxNode, original: SyntaxNode): unknown {
  const fallback = { type: "functionCall", function: namedNode(xsd("decimal")), args: [inDoubles(original)] };
  return operation("coalesce", expression, fallback);
}

export function withExactArithmetic<Node>(query: Node): Node {
  const operands = new Set(
    nodesOf(query)
      .filter(isArithmetic)
      .flatMap(({ args }) => args as unknown[]),
  );
  return rewrite(query, (node, original) =>
    !operands.has(original) && scales(original) ? withDecimalFallback(node, original) : node,
  );
}
