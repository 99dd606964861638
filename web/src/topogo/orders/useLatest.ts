import { useEffect, useRef, useState } from "preact/hooks";

export interface Latest<T> {
  /** The last value that loaded, which may be for an earlier key. */
  value?: T;
  error?: unknown;
  /** Whether the value or the error is for the present key. */
  fresh: boolean;
}

/** Loads for each new `key`, one request at a time, skipping the keys that pass meanwhile. */
export function useLatest<T>(key: string | null, load: () => Promise<T>): Latest<T> {
  const [result, setResult] = useState<{ key: string; value?: T; error?: unknown }>();
  const loading = useRef(false);
  useEffect(() => {
    if (key === null) return setResult(undefined);
    if (loading.current || result?.key === key) return;
    loading.current = true;
    load()
      .then(
        (value) => ({ value }),
        (error: unknown) => ({ error }),
      )
      .then((outcome) => {
        loading.current = false;
        setResult({ key, ...outcome });
      });
  }, [key, result]);
  return key === null ? { fresh: false } : { ...result, fresh: result?.key === key };
}
