/** The longest wait that a timer can hold. */
const LONGEST_MS = 2 ** 31 - 1;

/** Rejects, and aborts the signal given to `work`, at the deadline or when `outer` aborts, whether or not `work` heeds it. */
export async function withDeadline<Result>(
  timeoutMs: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Result | Promise<Result>,
): Promise<Result> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  let stop: (reason: unknown) => void = () => {};
  const stopped = new Promise<never>((_, reject) => {
    stop = (reason) => {
      reject(reason);
      controller.abort(reason);
    };
  });
  const cancel = () => stop(outer?.reason);
  const expire = () => stop(new DOMException(`No answer came within ${timeoutMs} ms.`, "TimeoutError"));
  const timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_MS));
  outer?.addEventListener("abort", cancel);
  try {
    return await Promise.race([stopped, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", cancel);
  }
}
