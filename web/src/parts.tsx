// Small pieces of interface that several panels share.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Pending } from "./engine/use-answer";
import { Icon } from "./icons";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The engine's messages are clauses. */
export function sentence(message: string): string {
  return capitalised(message) + (/[.?!]$/.test(message) ? "" : ".");
}

export function Button(props: {
  label: string;
  icon?: string;
  /** An icon alone, with the label as its tip. */
  isBare?: boolean;
  isPrimary?: boolean;
  isPressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}): JSX.Element {
  const { label, icon, isBare, isPrimary, isPressed, disabled, onClick } = props;
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : isBare ? "bare" : undefined}
      aria-label={label}
      title={isBare ? label : undefined}
      aria-pressed={isPressed}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {!isBare && <span>{label}</span>}
    </button>
  );
}

/** Buttons of which one is pressed. */
export function Choice<T extends string>(props: {
  name: string;
  options: [T, string][];
  value: T;
  onChange: (value: T) => void;
}): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={props.name}>
      {props.options.map(([value, label]) => (
        <Button
          key={value}
          label={label}
          isPressed={value === props.value}
          onClick={() => props.onChange(value)}
        />
      ))}
    </div>
  );
}

export function Tick(props: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="tick wide">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export type Tone = "good" | "several" | "bad" | "busy" | "plain";

/** The panel's main finding. Each tone has its own sign as well as its own colour. */
export function Finding(props: {
  tone: Tone;
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`finding ${props.tone}`} role="status">
      <Icon name={props.tone} />
      <h2>{props.title}</h2>
      <div>{props.children}</div>
    </div>
  );
}

/** Says that work is under way, or why it has failed. */
export function Progress({ of, doing }: { of: Pending<unknown>; doing: string }): JSX.Element {
  if (of.error) return <p class="problem">{sentence(of.error)}</p>;
  return <>{of.isBusy && <p class="working">{doing}…</p>}</>;
}

export function Digits({ digits }: { digits: string }): JSX.Element {
  return (
    <>
      <span class={digits.length > 15 ? "digits long" : "digits"}>{digits}</span>
      {digits.length > 15 && <span class="aside"> ({digits.length} digits)</span>}
    </>
  );
}

export function Dialog(props: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <Button label="Close" icon="close" isBare onClick={() => dialog.current?.close()} />
      </header>
      {props.children}
    </dialog>
  );
}

/** A small picture from the engine, or room for one. */
export function Thumbnail({ svg }: { svg?: string | null }): JSX.Element {
  return (
    <i
      class="picture thumbnail"
      aria-hidden="true"
      dangerouslySetInnerHTML={{ __html: svg ?? "" }}
    />
  );
}

/** Such as 4:07, or 1:04:07. */
export function duration(seconds: number): string {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const shown = parts.slice(seconds < 3600 ? 1 : 0);
  return shown.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** State that goes back to `initial` whenever `key` changes. */
export function useStateFor<T>(key: string, initial: T): [T, (value: T) => void] {
  const [state, setState] = useState({ key, value: initial });
  if (state.key !== key) setState({ key, value: initial });
  return [state.key === key ? state.value : initial, (value) => setState({ key, value })];
}
