import { getOnce } from "../api/client.js";
import { useLoad } from "../lib/loading.js";

/** @type {Record<string, string>} */
export const SIGNUP_WORDS = {
  invite: "This site is by invitation.",
  closed: "This site takes no new accounts.",
};

/** Who can get an account here. If the site does not say, a try will.
 * @returns {Got<"/site">["signup"] | undefined} */
export function useSignup() {
  const { data, error } = useLoad(() => getOnce("/site"), []);
  return error ? "open" : data?.signup;
}
