import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Desk } from "../desk";
import { useAnswer } from "../engine/use-answer";
import { Button, Dialog, Thumbnail, duration } from "../parts";
import { type Work, addressOf } from "../store/shelf";

/** How many more are listed at a time. */
const PAGE = 30;

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function description({ mode, seconds, changedAt }: Work): string {
  const kind = { edit: "Draft", play: `Game, ${duration(seconds)}`, shape: "Shape" }[mode];
  return `${kind} · ${DATE.format(changedAt)}`;
}

export function RecentDialog({ desk, onClose }: { desk: Desk; onClose: () => void }): JSX.Element {
  const [all] = useState(() => desk.shelf.all());
  const [count, setCount] = useState(PAGE);
  // What is deleted stays in the list until that is closed, so that it can be restored.
  const [deleted, setDeleted] = useState<Work[]>([]);
  const works = all.slice(0, count);
  const pictures = useAnswer(["thumbnails", works.map(addressOf)]);
  const svgs = pictures.value ?? pictures.previous ?? [];

  const remove = (work: Work): void => {
    desk.shelf.remove(work.id);
    setDeleted([...deleted, work]);
  };
  const restore = (work: Work): void => {
    desk.shelf.keep(work);
    setDeleted(deleted.filter((other) => other !== work));
  };
  return (
    <Dialog title="Recent" onClose={onClose}>
      <ul class="works" aria-label="Documents">
        {works.map((work, index) => (
          <li key={work.id}>
            <button
              type="button"
              disabled={deleted.includes(work)}
              aria-current={work.id === desk.work.id}
              onClick={() => {
                void desk.resume(work.id, addressOf(work));
                onClose();
              }}
            >
              <Thumbnail svg={svgs[index]} />
              <span>
                <b>{work.title}</b> <span class="aside">{description(work)}</span>
              </span>
            </button>
            {deleted.includes(work) ? (
              <Button label="Restore" icon="undo" isBare onClick={() => restore(work)} />
            ) : (
              <Button
                label="Delete"
                icon="clear"
                isBare
                disabled={work.id === desk.work.id}
                onClick={() => remove(work)}
              />
            )}
          </li>
        ))}
      </ul>
      {all.length > count && <Button label="Show more" onClick={() => setCount(count + PAGE)} />}
      <p class="aside">These are kept in this browser only, and go if you clear its data.</p>
    </Dialog>
  );
}
