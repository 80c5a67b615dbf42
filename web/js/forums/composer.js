import { html } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { me } from "../api/me.js";
import { signedIn } from "../api/session.js";
import { useRemembered } from "../lib/remembered.js";
import { useStore } from "../lib/store.js";
import { Field, Form, withValue } from "../ui/form.js";
import { GuestNote } from "../ui/guest-note.js";
import { momentIn } from "./moments.js";

const BLANK = { title: "", text: "", moment: "" };

/** Writes a reply, or with `titled` a new thread. What is typed outlasts a reload.
 * @param {{path: string, titled?: boolean, posted: (post: Schemas["ForumPost"]) => void}} props */
export function Composer({ path, titled, posted }) {
  const [draft, setDraft] = useRemembered(`post.${signedIn.get()}.${path}`, BLANK);
  if (useStore(me)?.guest) return html`<${GuestNote} to="post here" />`;
  /** @param {keyof typeof BLANK} name */
  const bound = (name) => ({
    name,
    value: draft[name],
    onInput: withValue((typed) => setDraft((old) => ({ ...old, [name]: typed }))),
  });
  async function submit() {
    const { title, text } = draft;
    const post = await send("POST", path, {
      text,
      moment: momentIn(draft.moment),
      ...(titled && { title }),
    });
    setDraft((typed) => (typed === draft ? BLANK : typed));
    posted(post);
  }
  return html`
    <${Form} submit=${submit} action=${titled ? "Start thread" : "Reply"} layout="card stack">
      ${titled && html`<h2>A new thread</h2><${Field} label="Title" maxlength=${100} required ...${bound("title")} />`}
      <${Field} as="textarea" label=${titled ? "Post" : "Your reply"} rows=${5} maxlength=${5000} required ...${bound("text")} />
      <${Field} label="Link to a moment" autocomplete="off" ...${bound("moment")}
        hint="Optional. Copy one from the replay of a public game that is over." />
    <//>`;
}
