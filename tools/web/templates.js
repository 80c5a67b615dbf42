// Rewrites a module's `html` templates as calls that tsc can check. Nothing is written to disk:
//
//   html`<p>${a} <${Icon} name="lock" /></p>`   becomes   $markup((a), $component(Icon)({"name": "lock"}))
//
// htm itself parses each template, with a `Hole` in the place of each expression.
import htm from "htm";
import ts from "typescript";

/** A piece of the rewritten text is `{text, at}`. If `copied`, it stands at `at` in the source;
 * if not, an error in it is reported there. */
const made = (text, at) => ({ text, at, copied: false });

const HOLE = /\0(\d+)\0/g;

/** An expression of a template. It survives what htm does to values: joining and spreading. */
class Hole {
  #index;
  constructor(index) {
    this.#index = index;
    this[`...${index}`] = this;
  }
  get index() {
    return this.#index;
  }
  toString() {
    return `\0${this.#index}\0`;
  }
}

const parse = htm.bind((tag, props, ...children) => ({ tag, props: props ?? {}, children }));

const isTemplate = (node) => ts.isTaggedTemplateExpression(node) && node.tag.getText() === "html";

function templatePieces(node, file) {
  const { head = node.template, templateSpans: spans = [] } = node.template;
  const start = node.getStart();
  const placeOf = (value, otherwise) =>
    value instanceof Hole ? spans[value.index].expression.getStart() : otherwise;

  const list = (open, items, close, at) => [
    made(open, at),
    ...items.flatMap((item) => [...item, made(",", at)]),
    made(close, at),
  ];

  function expression(index) {
    // From `pos`, which takes in the comments before it: they may hold its types.
    const inner = spans[index].expression;
    const at = inner.getStart();
    return [made("(", at), ...pieces(inner, file, inner.pos, inner.end), made(")", at)];
  }

  function value(given, at) {
    if (given instanceof Hole) return expression(given.index);
    if (typeof given === "object") return element(given, at);
    const holes = [...`${given}`.matchAll(HOLE)].map(([, index]) => expression(index));
    return holes.length ? list("$text(", holes, ")", at) : [made(JSON.stringify(given), at)];
  }

  function element({ tag, props, children }, outer) {
    const at = placeOf(tag, outer);
    const values = (all) => all.map((each) => value(each, at));
    if (!(tag instanceof Hole)) {
      return list("$markup(", values([...Object.values(props), ...children]), ")", at);
    }
    const { key = "", ...own } = props;
    const fields = Object.entries(own).map(([name, given]) => [
      made(name.startsWith("...") ? "..." : `${JSON.stringify(name)}:`, placeOf(given, at)),
      ...value(given, at),
    ]);
    if (children.length) {
      const all = values(children);
      fields.push([made("children:", at), ...(all.length > 1 ? list("[", all, "]", at) : all[0])]);
    }
    const component = list("$component(", values([tag, key]), ")", at);
    return [...component, ...list("({", fields, "})", at)];
  }

  const strings = [head.text, ...spans.map(({ literal }) => literal.text)];
  const roots = [parse(strings, ...spans.map((_, index) => new Hole(index))) ?? []].flat();
  const values = roots.map((root) => value(root, start));
  return list("$markup(", values, ")", start);
}

/** The source from `from` to `to`, with the templates within `root` rewritten. */
function pieces(root, file, from, to) {
  const all = [];
  let at = from;
  const copyUpTo = (end) => all.push({ text: file.text.slice(at, end), at, copied: true });
  (function visit(node) {
    if (!isTemplate(node)) return void ts.forEachChild(node, visit);
    copyUpTo(node.getStart());
    all.push(...templatePieces(node, file));
    at = node.end;
  })(root);
  copyUpTo(to);
  return all;
}

/** A module's text with typed calls for templates, and the way back from an offset in it. */
export function withTypedTemplates(name, source) {
  const file = ts.createSourceFile(name, source, ts.ScriptTarget.Latest, true);
  const all = pieces(file, file, 0, source.length);
  return {
    text: all.map(({ text }) => text).join(""),
    original: file,
    offsetInOriginal(offset) {
      let rest = offset;
      for (const { text, at, copied } of all) {
        if (rest < text.length) return copied ? at + rest : at;
        rest -= text.length;
      }
      return source.length;
    },
  };
}
