import { html } from "/vendor/preact.js";

/** @param {{to: string}} props what a guest cannot do here */
export const GuestNote = ({ to }) => html`
  <p class="motd">You are a guest. <a href="#/settings">Keep your account</a> to ${to}.</p>`;
