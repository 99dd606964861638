/** The controls that every page is made of. */

export * from "./buttons";
export * from "./CopyField";
export * from "./Dialog";
export * from "./errors";
export * from "./fields";
export * from "./Icon";
export * from "./Tabs";
export * from "./Toasts";
export * from "./useTask";
