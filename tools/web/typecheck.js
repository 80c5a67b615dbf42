// tsc on the client, with its `html` templates as typed calls, so that props are checked too.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { withTypedTemplates } from "./templates.js";

const CONFIG = fileURLToPath(new URL("tsconfig.json", import.meta.url));

const messageOf = ({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n");

/** The type errors, as `file:line:column: message`, of the client or else of these files. */
export function typeErrors(files) {
  const config = ts.getParsedCommandLineOfConfigFile(CONFIG, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic(error) {
      throw new Error(messageOf(error));
    },
  });
  const rewritten = new Map();
  const host = ts.createCompilerHost(config.options);
  host.readFile = (name) => {
    const source = ts.sys.readFile(name);
    if (source === undefined || !name.endsWith(".js")) return source;
    rewritten.set(name, withTypedTemplates(name, source));
    return rewritten.get(name).text;
  };
  const declarations = config.fileNames.filter((name) => name.endsWith(".ts"));
  const roots = files ? [...declarations, ...files] : config.fileNames;
  const program = ts.createProgram(roots, config.options, host);
  return [...config.errors, ...ts.getPreEmitDiagnostics(program)].map((error) => {
    if (!error.file) return messageOf(error);
    const module = rewritten.get(error.file.fileName);
    const { line, character } = module
      ? module.original.getLineAndCharacterOfPosition(module.offsetInOriginal(error.start))
      : error.file.getLineAndCharacterOfPosition(error.start);
    return `${relative(".", error.file.fileName)}:${line + 1}:${character + 1}: ${messageOf(error)}`;
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const errors = typeErrors();
  for (const error of errors) console.error(error);
  process.exitCode = errors.length ? 1 : 0;
}
