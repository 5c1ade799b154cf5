/** Whether `work` settles in time. No timer outlives the call, so none keeps the host alive. */
export async function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => {
    if (ms !== Infinity) timer = setTimeout(resolve, ms, false);
  });
  const settled = () => true;
  const inTime = await Promise.race([work.then(settled, settled), late]);
  clearTimeout(timer);
  return inTime;
}
