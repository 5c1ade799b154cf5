/** The button under a list that has more rows. */

export function ShowMore({ left, onClick }: { left?: number; onClick: () => void }) {
  return (
    <button class="text-button show-more" onClick={onClick}>
      Show More{left !== undefined && <span class="muted"> ({left.toLocaleString('en')})</span>}
    </button>
  );
}
