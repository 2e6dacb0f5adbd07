// The little that we use of the module which the build puts here.

export interface Pyodide {
  runPython(code: string): unknown;
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
}

export function loadPyodide(options: object): Promise<Pyodide>;
