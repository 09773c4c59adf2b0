// remark's tree builder copies its context for every token, which on Node 20 is an eighth of a parse.
// No handler keeps the copy, so the bundle passes the one context instead.

const COPY = /\{\s*\.\.\.context,\s*sliceSerialize: events\[index\]\[2\]\.sliceSerialize\s*\}/g;
const SHARED = "(context.sliceSerialize = events[index][2].sliceSerialize, context)";

export function sharedContext() {
  return {
    name: "shared-context",
    transform: {
      filter: { id: /mdast-util-from-markdown[\\/]lib[\\/]index\.js$/ },
      handler(code) {
        const changed = code.replace(COPY, SHARED);
        if (changed === code)
          throw new Error("mdast-util-from-markdown has changed. Measure whether this plugin still helps.");
        return changed;
      },
    },
  };
}
