/** The work's result, or a rejection once the time is up. The work is told so, and may go on regardless. */
export async function within<Result>(timeoutMs: number, work: (signal: AbortSignal) => Promise<Result>) {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Error(`No answer came in ${timeoutMs} ms.`));
      controller.abort();
    }, timeoutMs);
  });
  try {
    return await Promise.race([work(controller.signal), late]);
  } finally {
    clearTimeout(timer);
  }
}
