import { html } from "/vendor/preact.js";
import { Roll } from "../game/dice.js";
import { useCatalogue } from "../lobby/catalogue.js";
import { allOptions } from "../lobby/options.js";
import { Icon, isIcon } from "../ui/icon.js";
import { Pending } from "../ui/loaded.js";

const TURN = {
  "1. Deploy":
    "You get an army for every three territories (three at least), and a bonus for each whole " +
    "continent. Tap your territories to place them.",
  "2. Attack":
    "Tap one of yours, then a neighbour. You see the odds first. Roll once, or make a massive " +
    "attack, which rolls until you win or only your reserve is left.",
  "3. Fortify": "Move armies once to a neighbouring territory of yours, and end your turn.",
};

const WAITING = {
  Rounds: "Everyone has one turn a round. A round ends at midnight, or sooner if all have played.",
  "The bank": "Miss a round, and its income is kept for your next turn.",
  "The lock": "One player moves at a time. Five idle minutes free the table for the others.",
  "Lost signal": "A move is kept on your device until the server has it, and never counts twice.",
};

const KEYS = {
  Tab: "Between the map, the orders and the panels",
  Arrows: "To the nearest territory that way",
  "N, P": "To the next or previous territory that you can pick",
  Enter: "Pick it",
  Esc: "Cancel the pick",
  "+, −": "Zoom",
};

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
      <header>
        <h1>How to play</h1>
        <p class="muted">Take every territory, or outlast everyone who tries.</p>
      </header>
      ${section("A turn", terms(Object.entries(TURN)))}
      ${section("A battle", battle)}
      ${section("At your own pace", terms(Object.entries(WAITING)))}
      <${AllOptions} />
      ${section("Keyboard", terms(Object.entries(KEYS)))}
      <p class="muted">Writing a client or a bot? <a href="#/api">Try the API.</a></p>
    </div>`;
}
