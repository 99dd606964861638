export class ApiError extends Error {
  /** `status` is 0 when no reply came. */
  constructor(
    message: string,
    readonly status: number,
    /** Seconds. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

export const unreachable = () => new ApiError("The server cannot be reached.", 0);

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof ApiError && statuses.includes(error.status);

interface Options {
  /** Makes the request a POST. A blob is sent as its bytes, anything else as JSON. */
  body?: object;
  query?: Record<string, string | number | boolean | undefined>;
  token?: string;
  signal?: AbortSignal;
}

function withQuery(path: string, query: Options["query"] = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const text = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return text ? `${path}?${text}` : path;
}

export async function requestText(path: string, options: Options = {}): Promise<string> {
  const { body, query, token, signal } = options;
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const raw = body instanceof Blob;
  if (body) headers.set("Content-Type", raw ? "application/octet-stream" : "application/json");
  let response: Response;
  let text: string;
  try {
    response = await fetch(withQuery(`/api${path}`, query), {
      method: body ? "POST" : "GET",
      body: raw ? body : JSON.stringify(body),
      cache: "no-store",
      headers,
      signal,
    });
    text = await response.text();
  } catch {
    throw unreachable();
  }
  if (response.ok) return text;
  const retryAfter = Number(response.headers.get("Retry-After")) || undefined;
  throw new ApiError(explain(text, response.status), response.status, retryAfter);
}

export async function request<T>(path: string, options?: Options): Promise<T> {
  return JSON.parse(await requestText(path, options));
}

function explain(reply: string, status: number): string {
  try {
    const { message, line } = JSON.parse(reply).error;
    return line ? `line ${line}: ${message}` : message;
  } catch {
    return `The server answered with status ${status}.`;
  }
}
