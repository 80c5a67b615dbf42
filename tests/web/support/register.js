import { register } from "node:module";

register("./origin.js", import.meta.url);

// Some modules start to listen to the window as they load.
globalThis.addEventListener = () => {};
