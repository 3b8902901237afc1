// The shape of each export of a package, read from its built declarations. The package's own types are described by
// their structure and never by their name, so moving or renaming one changes nothing.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { TypeReader } from "./type-reader.mjs";

export function declarationShapes(folder) {
  const { name, exports } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const entries = Object.entries(exports)
    .filter(([, { types }]) => types)
    .map(([path, { types }]) => ({ entry: name + path.slice(1), file: join(folder, types) }));
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    { module: ts.ModuleKind.NodeNext, strict: true, lib: ["lib.es2023.d.ts"], types: ["node"] },
  );
  requireSoundDeclarations(program);
  const checker = program.getTypeChecker();
  const reader = new TypeReader(program);

  const shapes = new Map();
  for (const { entry, file } of entries) {
    const source = program.getSourceFile(file);
    if (!source) throw new Error(`${file} is missing: build first`);
    const module = checker.getSymbolAtLocation(source);
    // Unlike the list of exports, this leaves out a class that is exported only as a type.
    for (const value of checker.getPropertiesOfType(checker.getTypeOfSymbol(module)))
      shapes.set(`${entry} ${value.name}`, reader.shapeOf([checker.getTypeOfSymbol(value)]));
    for (const exported of checker.getExportsOfModule(module)) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (!(symbol.flags & ts.SymbolFlags.Type)) continue;
      shapes.set(`${entry} type ${exported.name}`, reader.shapeOf([checker.getDeclaredTypeOfSymbol(symbol)]));
      const parameters = reader.typeParametersOf(symbol);
      if (parameters) shapes.set(`${entry} parameters of ${exported.name}`, parameters);
    }
  }
  return shapes;
}

/** A name that does not resolve, such as that of an `@internal` type, would silently be recorded as `any`. */
function requireSoundDeclarations(program) {
  const own = program.getSourceFiles().filter(({ fileName }) => !fileName.includes("/node_modules/"));
  const errors = own.flatMap((file) => program.getSemanticDiagnostics(file));
  if (errors.length > 0) throw new Error(ts.formatDiagnostics(errors, ts.createCompilerHost({})));
}
