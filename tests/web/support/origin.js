// A module hook that lets Node read `/js/…` and `/vendor/…` as the browser does: from web/.
const WEB = new URL("../../../web/", import.meta.url);

export const resolve = (specifier, context, next) =>
  next(
    /^\/(js|vendor)\//.test(specifier) ? new URL(`.${specifier}`, WEB).href : specifier,
    context,
  );
