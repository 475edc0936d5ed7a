// The changes that an audit offers. Each is in a list and on the board, and lights up in both.

import type { JSX } from "preact";
import type { Advice, Offer } from "../engine/protocol";

export interface Offering {
  advice: Advice;
  lit?: Offer;
  onLight: (offer?: Offer) => void;
  onTake: (offer: Offer) => void;
}

export function OfferList({ advice, lit, onLight, onTake }: Offering): JSX.Element {
  return (
    <div class="advice">
      <p>{advice.summary}</p>
      <ul class="list" aria-label="Changes">
        {advice.offers.map((offer) => (
          <li key={offer.what}>
            <button
              type="button"
              class={offer === lit ? "lit" : undefined}
              onPointerEnter={() => onLight(offer)}
              onPointerLeave={() => onLight()}
              onFocus={() => onLight(offer)}
              onBlur={() => onLight()}
              onClick={() => onTake(offer)}
            >
              <b>{offer.verb}</b> {offer.what}
            </button>
          </li>
        ))}
      </ul>
      <ol>
        {advice.chain.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </div>
  );
}

/** Where several offers have one place, the best lies on top. */
export function OfferRings({ advice, lit, onLight, onTake }: Offering): JSX.Element {
  return (
    <>
      {advice.offers.toReversed().map(
        (offer) =>
          offer.middle && (
            <circle
              key={offer.what}
              class={offer === lit ? "offer lit" : "offer"}
              cx={offer.middle[0]}
              cy={offer.middle[1]}
              r={19}
              onPointerEnter={() => onLight(offer)}
              onPointerLeave={() => onLight()}
              onPointerDown={(event) => event.stopPropagation()}
              onClick={() => onTake(offer)}
            >
              <title>{`${offer.verb} ${offer.what}`}</title>
            </circle>
          ),
      )}
    </>
  );
}
