import { html, useMemo } from "/vendor/preact.js";
import { distance } from "./geometry.js";

/** @typedef {import("./atlas.js").Place} Place */

/** @param {{path: string}[]} shapes */
const joined = (shapes) => shapes.map(({ path }) => path).join("");

/** A curved arrow that stops short of both badges. @param {{from: Place, to: Place}} props */
function Arrow({ from, to }) {
  const length = distance(from, to);
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const gap = Math.min(29, length / 3.2);
  const [tip, bow] = [length - gap, Math.min(length / 7, 60) * (to.x < from.x ? 1 : -1)];
  const neck = tip - Math.min(18, length / 4);
  const [waist, lift] = [(gap + neck) / 2, (bow * (tip - neck)) / (tip - gap) / 0.7];
  const outline = `M${gap},0Q${waist},${bow - 3} ${neck},${lift - 4}v-6L${tip},0
    L${neck},${lift + 10}v-6Q${waist},${bow + 3} ${gap},0z`;
  return html`
    <path class="arrow" d=${outline} transform="translate(${from.x} ${from.y}) rotate(${turn})" />`;
}

/**
 * The picture of a map. It is for the eye and the pointer; the badges on it do the talking.
 * @param {object} props
 * @param {import("./atlas.js").Atlas} props.atlas
 * @param {(place: Place) => string} [props.classOf] without it, land is coloured by continent
 * @param {Place[]} [props.outlined]
 * @param {Place[]} [props.arrow] from the first to the second
 */
export function Land({ atlas, classOf, outlined = [], arrow = [] }) {
  const { drawing, places, regions } = atlas;
  const fixed = useMemo(
    () => ({
      coast: joined(places),
      rims: regions.map((region) => joined(region.places)),
      links: joined(drawing.links),
    }),
    [atlas],
  );
  // Each continent is drawn over a thick rim of its own, which shows only at its outer edge.
  const continents = regions.map(
    (region, index) => html`
      <g style=${{ "--region": region.colour }}>
        <path class="rim" d=${fixed.rims[index]} />
        ${region.places.map(
          (place) => html`
            <path class="land ${classOf?.(place) ?? "by-region"}" d=${place.path}
              data-place=${place.id} />`,
        )}
      </g>`,
  );
  return html`
    <svg class="map ${atlas.builtIn ? "" : "sketched"}" aria-hidden="true"
      viewBox="0 0 ${drawing.width} ${drawing.height}">
      <radialGradient id="haze" gradientUnits="userSpaceOnUse" cx="0.5" cy="0.5" r="0.62"
        gradientTransform="scale(${drawing.width} ${drawing.height})">
        <stop offset="0.5" /><stop offset="1" stop-opacity="0" />
      </radialGradient>
      <path class="shallows" d=${fixed.coast} />
      <path class="backdrop" d=${drawing.backdrop} />
      ${continents}
      <path class="links" d=${fixed.links} />
      <path class="outline" d=${joined(outlined)} />
      ${arrow.length === 2 && html`<${Arrow} from=${arrow[0]} to=${arrow[1]} />`}
    </svg>`;
}
