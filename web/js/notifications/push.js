// Web Push for this browser. The server's list of devices says whether it is on.
import { at, get, send } from "../api/client.js";
import { signedIn } from "../api/session.js";
import { load, save } from "../lib/saved.js";

const WORKER = "/push-worker.js";
const DAY = 86_400_000;
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];

/** The id of this browser's device, if the player has ever switched it on. */
export const ownDevice = () => load(`push.${signedIn.get()}`);

/** Why this browser cannot take pushes, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return "Browsers take pushes only from a site that has HTTPS.";
  if (!("PushManager" in window && "serviceWorker" in navigator)) {
    return "This browser takes no pushes. On an iPhone, add the site to your Home Screen first.";
  }
  return Notification.permission === "denied"
    ? "Notifications from this site are blocked in the browser's settings."
    : "";
}

/** The page's policy lets a script's address through only as a trusted type. */
const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("push-worker", {
  createScriptURL: () => WORKER,
});

/** @param {string} text base64url */
const bytesOf = (text) =>
  Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (each) => each.charCodeAt(0));

async function subscribe() {
  const { web_key: key } = await get("/push-services");
  await navigator.serviceWorker.register(policy?.createScriptURL(WORKER) ?? WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  const wanted = { userVisibleOnly: true, applicationServerKey: bytesOf(key) };
  const subscription = await pushManager.subscribe(wanted).catch(() => {
    throw new Error("The browser could not reach its push service. It may be switched off.");
  });
  const system = SYSTEMS.find((name) => navigator.userAgent.includes(name));
  const name = system ? `Browser on ${system}` : "Browser";
  const { id } = await send("POST", "/me/browsers", { ...subscription.toJSON(), name });
  save(`push.${signedIn.get()}`, id);
}

/** It ends whatever the server thinks, so it also works offline. */
export async function unsubscribe() {
  save(`push.${signedIn.get()}`, null);
  const registration = await navigator.serviceWorker?.getRegistration();
  await (await registration?.pushManager?.getSubscription())?.unsubscribe();
}

export async function switchOn() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("The browser did not allow notifications.");
  }
  await unsubscribe(); // an earlier one may have been dropped by its service, or have another key
  await subscribe();
}

/** @param {string} id */
export async function removeDevice(id) {
  await send("DELETE", at`/me/devices/${id}`);
  if (id === ownDevice()) await unsubscribe();
}

/** Keeps it from lapsing. One that was removed stays off, unless a new password removed it. */
export async function renew(afterNewPassword = false) {
  if (!ownDevice() || obstacle()) return;
  /** @type {Got<"/me/devices">} */
  const { items } = await get("/me/devices");
  const own = items.find(({ id }) => id === ownDevice());
  if (own ? Date.now() - Date.parse(own.at) > DAY : afterNewPassword) await subscribe();
}
