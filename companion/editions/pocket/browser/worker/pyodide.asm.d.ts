// The little that we use of the module which the build puts here.

export interface Runtime {
  FS: {
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    writeFile(path: string, content: Uint8Array, options: object): void;
  };
  HEAP8: Int8Array;
  wasmTable: WebAssembly.Table;
  loadDynamicLibrary(path: string, flags: object, scope: object): void;
  _malloc(size: number): number;
}

export interface Settings {
  INITIAL_MEMORY: number;
  onRuntimeInitialized(this: Runtime): void;
}

export default function createPyodideModule(settings: Settings): Promise<Runtime>;
