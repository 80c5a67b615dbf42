import { html } from "/vendor/preact.js";
import { Roll } from "../game/dice.js";
import { FIRST_GAME, KEYS, QUESTIONS, SITE, TIPS, TURN, WAITING } from "../help/texts.js";
import { useCatalogue } from "../lobby/catalogue.js";
import { allOptions } from "../lobby/options.js";
import { Icon, isIcon } from "../ui/icon.js";
import { Pending } from "../ui/loaded.js";

/** @param {[Children, Children][]} entries */
const terms = (entries) =>
  html`<dl class="terms">${entries.map(([term, text]) => html`<dt>${term}</dt><dd>${text}</dd>`)}</dl>`;

/** @param {string} title @param {Children} content */
const section = (title, content) =>
  html`<section class="card stack"><h2>${title}</h2>${content}</section>`;

const battle = html`
  <p>
    The attacker rolls up to three dice and the defender up to two. The highest are compared, then
    the next. Each lower die costs an army, and a tie costs the attacker.
  </p>
  <div class="row example">
    <${Roll} roll=${{ attacker: [6, 3, 2], defender: [5, 3] }} />
    <span class="muted">6 beats 5, and 3 ties with 3: each side loses one.</span>
  </div>`;

const questions = Object.entries(QUESTIONS).map(
  ([question, answer]) =>
    html`<details><summary>${question}</summary><p class="muted">${answer}</p></details>`,
);

/** An option whose choices each have something to say, as the characters do. @param {OptionView} option */
const explained = ({ label, choices }) =>
  choices.some(({ help }) => help) &&
  section(
    label,
    terms(
      choices.map(({ value, label, help }) => [
        html`${isIcon(value) && html`<${Icon} name=${value} />`} ${label}`,
        help,
      ]),
    ),
  );

function AllOptions() {
  const catalogue = useCatalogue();
  if (!catalogue.data) return section("Options", html`<${Pending} ...${catalogue} />`);
  const groups = catalogue.data.groups.map(
    ({ label, options }) => html`
      <details><summary>${label}</summary>${terms(options.map((each) => [each.label, each.help]))}</details>`,
  );
  return html`
    ${allOptions(catalogue.data).map(explained)}
    ${section("Options", html`<div>${groups}</div>`)}`;
}

export default function Help() {
  return html`
    <div class="page narrow">
      <h1>How to play</h1>
      ${section("Your first game", terms(Object.entries(FIRST_GAME)))}
      ${section("A turn", terms(Object.entries(TURN)))}
      ${section("A battle", battle)}
      ${section("Playing well", terms(Object.entries(TIPS)))}
      ${section("At your own pace", terms(Object.entries(WAITING)))}
      ${section("Questions", html`<div>${questions}</div>`)}
      ${section("The site", terms(Object.entries(SITE)))}
      <${AllOptions} />
      ${section("Keyboard", terms(Object.entries(KEYS)))}
      <p class="muted">Writing a client or a bot? <a href="#/api">Try the API.</a></p>
    </div>`;
}
