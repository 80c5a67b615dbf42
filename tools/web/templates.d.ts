// What templates.js turns an `html` template into. None of these exists in the browser.
type Markup = import("preact").VNode;

/** Plain elements, whose attributes take anything. */
declare function $markup(...values: unknown[]): Markup;
/** An attribute that joins text and expressions. */
declare function $text(...values: unknown[]): string;
declare function $component(tag: string, key: unknown): (attributes: object) => Markup;
declare function $component<Props = Record<string, never>>(
  component: (props: Props) => Children,
  key: unknown,
): (props: Props) => Markup;

type Children = import("preact").ComponentChildren;
