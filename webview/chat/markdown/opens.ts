/** The attributes of a link that the page follows. With no `href`, the editor does not try to open it itself. */
export function opens(open: () => void) {
  return {
    role: 'link' as const,
    tabIndex: 0,
    onClick: open,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key === 'Enter') open();
    },
  };
}
