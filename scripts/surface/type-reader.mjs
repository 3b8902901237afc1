// Turns TypeScript's types into shapes.
import ts from "typescript";
import { isStringLiteral, membersOfUnion } from "./shape.mjs";

const { TypeFlags, ObjectFlags, SignatureKind } = ts;

/** Programs get these from Guichet and only pass them back, so they may gain members even where they are inputs. */
const MADE_BY_GUICHET = new Set([
  ...["Action", "Agent", "Conversation", "Finding", "Read", "Refusal", "Run", "Runtime", "Tool"],
  ...["Approval", "Intent", "JournalEvent"],
  ...["Mirror", "Shop", "ShopData", "SqlStore"],
  ...["Attempt", "ConnectorTask", "ExtensionData", "NewTask", "RunningDesk"],
  ...["Report", "ScriptedModel", "Toolbox", "Violation"],
]);

const isListed = ({ symbol, aliasSymbol }) => [symbol, aliasSymbol].some((it) => MADE_BY_GUICHET.has(it?.name));

const leaf = (type) => ({ types: new Set([type]), optional: false, parts: new Map() });

export class TypeReader {
  #program;
  #checker;
  #ids = new Map();
  #knownParts = new Map();

  constructor(program) {
    this.#program = program;
    this.#checker = program.getTypeChecker();
  }

  /** The shape of a place that holds any of these types. */
  shapeOf(given, optional = false) {
    const isImplied = (type) => optional && type.flags & TypeFlags.Undefined;
    const all = [...new Set(given.flatMap((type) => this.#alternativesOf(type)))];
    const alternatives = all.every(isImplied) ? all : all.filter((type) => !isImplied(type));
    const types = simplify(alternatives.map((type) => this.#nameOf(type)));
    const objects = alternatives.filter((type) => this.#isOwnObject(type));
    const isMadeByGuichet = given.every(isListed) || (objects.length > 0 && objects.every(isListed));

    // Remembering the parts of each union is what lets a recursive type end.
    const key = String(alternatives.map((type) => this.#keyOf(type)).sort());
    if (!this.#knownParts.has(key)) {
      this.#knownParts.set(key, new Map());
      for (const [step, part] of this.#partsOf(alternatives)) this.#knownParts.get(key).set(step, part);
    }
    return { types, optional, parts: this.#knownParts.get(key), isMadeByGuichet };
  }

  /** Undefined unless the type is generic. */
  typeParametersOf({ declarations: [{ typeParameters }] }) {
    if (!typeParameters) return undefined;
    const parameters = typeParameters.map((node) => this.#checker.getTypeAtLocation(node));
    return { ...leaf("generic"), parts: new Map(this.#typeParameterParts(parameters, "")) };
  }

  #alternativesOf(type) {
    // `NoInfer<T>` is a substitution type, and means the same as `T`.
    if (type.flags & TypeFlags.Substitution) return this.#alternativesOf(type.baseType);
    if (type.isUnion() && !this.#foreignOf(type)) return type.types.flatMap((it) => this.#alternativesOf(it));
    return [type];
  }

  /** Each use of a generic method gets fresh type parameters, so they count by name or there would be no end to them. */
  #keyOf(type) {
    if (type.isTypeParameter()) return type.symbol.name;
    const isInstance = type.objectFlags & ObjectFlags.Reference && !type.node;
    const [generic, typeArguments] = isInstance ? [type.target, this.#checker.getTypeArguments(type)] : [type, []];
    if (!this.#ids.has(generic)) this.#ids.set(generic, this.#ids.size);
    return `${this.#ids.get(generic)}<${typeArguments.map((it) => this.#keyOf(it))}>`;
  }

  /** The name and arguments of a type from the language or another package, whose insides are not ours to record. */
  #foreignOf(type) {
    const fileOf = (symbol) => symbol?.declarations?.[0]?.getSourceFile();
    const isForeign = (symbol) => fileOf(symbol)?.fileName.includes("/node_modules/");
    const { symbol, aliasSymbol, aliasTypeArguments = [] } = type;
    // The language's own aliases, such as `Partial` and `Omit`, only rearrange our types.
    if (isForeign(aliasSymbol) && !this.#program.isSourceFileDefaultLibrary(fileOf(aliasSymbol)))
      return { name: aliasSymbol.name, typeArguments: aliasTypeArguments };

    const isNamed = symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
    if (!isNamed || !isForeign(symbol) || this.#isList(type)) return undefined;
    const count = type.target?.typeParameters?.length ?? 0;
    return { name: symbol.name, typeArguments: count > 0 ? this.#checker.getTypeArguments(type).slice(0, count) : [] };
  }

  #isList(type) {
    return this.#checker.isArrayType(type) || this.#checker.isTupleType(type);
  }

  /** Whether it is described by its members and signatures. */
  #isOwnObject(type) {
    if (this.#foreignOf(type)) return false;
    if (type.isIntersection()) return type.types.every((it) => this.#isOwnObject(it));
    return Boolean(type.flags & TypeFlags.Object) && !this.#isList(type);
  }

  #nameOf(type) {
    const foreign = this.#foreignOf(type);
    if (foreign) return foreign.name;
    if (this.#isList(type))
      return type.target.readonly || type.symbol?.name === "ReadonlyArray" ? "readonly array" : "array";
    if (this.#isOwnObject(type)) {
      if (type.getConstructSignatures().length > 0) return "class";
      return type.getCallSignatures().length > 0 ? "function" : "object";
    }
    if (type.isIntersection()) {
      const names = type.types.flatMap((it) => this.#alternativesOf(it)).map((it) => this.#nameOf(it));
      return [...new Set(names)].sort().join(" & ");
    }
    if (type.isStringLiteral()) return JSON.stringify(type.value);
    if (type.flags & TypeFlags.Conditional) return "conditional";
    if (type.flags & TypeFlags.IndexedAccess) return "lookup";
    if (type.flags & TypeFlags.Index) return "keyof";
    return this.#checker.typeToString(type);
  }

  #partsOf(alternatives) {
    const objects = alternatives.filter((type) => this.#isOwnObject(type));
    const others = alternatives.filter((type) => !objects.includes(type));
    const lists = others.filter((type) => this.#isList(type));
    const inner = [
      ...objects.flatMap((type) => this.#indexesOf(type)),
      ...this.#itemsOf(lists),
      ...others.flatMap((type) => this.#operandsOf(type)),
    ];
    const members = membersOfUnion(
      objects.map((type) => this.#membersOf(type)),
      (type) => this.#literalsOf(type),
    );
    return [
      ...[...members].map(([step, { types, optional }]) => [step, this.shapeOf(types, optional)]),
      ...[...groupByStep(inner)].map(([step, types]) => [step, this.shapeOf(types)]),
      ...this.#signatureParts(objects, SignatureKind.Call, ""),
      ...this.#signatureParts(objects, SignatureKind.Construct, " new"),
    ];
  }

  #literalsOf(type) {
    const alternatives = this.#alternativesOf(type);
    const areLiterals = alternatives.every(({ flags }) => flags & TypeFlags.Literal);
    return areLiterals ? alternatives.map((it) => this.#nameOf(it)) : undefined;
  }

  #membersOf(type) {
    const members = new Map();
    for (const member of this.#checker.getPropertiesOfType(type)) {
      const name = publicNameOf(member);
      const optional = Boolean(member.flags & ts.SymbolFlags.Optional);
      if (name) members.set(name, { type: this.#checker.getTypeOfSymbol(member), optional });
    }
    return members;
  }

  #indexesOf(type) {
    const indexes = this.#checker.getIndexInfosOfType(type).map((it) => [`[${this.#nameOf(it.keyType)}]`, it.type]);
    // A mapped type over a type parameter has no members yet, so its template stands for them.
    const isUnresolved = type.objectFlags & ObjectFlags.Mapped && type.getProperties().length + indexes.length === 0;
    const isOurs = isUnresolved && !this.#program.isSourceFileDefaultLibrary(type.declaration.getSourceFile());
    return isOurs ? [["[key]", this.#checker.getTypeFromTypeNode(type.declaration.type)]] : indexes;
  }

  #itemsOf(lists) {
    const arePositional = lists.every((type) => this.#checker.isTupleType(type));
    return lists.flatMap((type) =>
      this.#checker.getTypeArguments(type).map((item, index) => {
        if (!arePositional) return ["[]", item];
        const isRequired = type.target.elementFlags[index] & ts.ElementFlags.Required;
        return [isRequired ? `[${index}]` : `[${index}...]`, item];
      }),
    );
  }

  /** The types out of which a foreign or a computed type is made, as `[step, type]`. */
  #operandsOf(type) {
    const foreign = this.#foreignOf(type);
    if (foreign) {
      const { name, typeArguments } = foreign;
      return typeArguments.map((it, index) => [typeArguments.length > 1 ? `<${name} ${index}>` : `<${name}>`, it]);
    }
    if (type.isIntersection())
      return type.types.flatMap((it) => (this.#foreignOf(it) ? this.#operandsOf(it) : [[`{${this.#nameOf(it)}}`, it]]));
    if (type.flags & TypeFlags.Index) return [["{of}", type.type]];
    if (type.flags & TypeFlags.IndexedAccess)
      return Object.entries({ "{in}": type.objectType, "{key}": type.indexType });
    if (!(type.flags & TypeFlags.Conditional)) return [];
    return Object.entries({
      "{if}": type.checkType,
      "{extends}": type.extendsType,
      "{then}": this.#checker.getTypeFromTypeNode(type.root.node.trueType),
      "{else}": this.#checker.getTypeFromTypeNode(type.root.node.falseType),
    });
  }

  /** `(0)` is the first parameter and `()` the result. Those of a second overload are `#2(0)` and `#2()`. */
  #signatureParts(objects, kind, prefix) {
    const overloads = objects.flatMap((type) =>
      this.#checker
        .getSignaturesOfType(type, kind)
        .map((signature, index) => [prefix + (index > 0 ? `#${index + 1}` : ""), signature]),
    );
    return [...groupByStep(overloads)].flatMap(([overload, signatures]) => {
      const parameters = signatures.flatMap((signature) =>
        signature.parameters.map((it, index) => [`(${it.valueDeclaration.dotDotDotToken ? "..." : ""}${index})`, it]),
      );
      return [
        ...this.#typeParameterParts(signatures[0].typeParameters ?? [], overload),
        ...[...groupByStep(parameters)].map(([step, symbols]) => [overload + step, this.#parameterShape(symbols)]),
        [`${overload}()`, this.shapeOf(signatures.map((it) => it.getReturnType()))],
      ];
    });
  }

  #parameterShape(symbols) {
    const optional = symbols.every((it) => this.#checker.isOptionalParameter(it.valueDeclaration));
    const types = symbols.map((it) => this.#checker.getTypeOfSymbol(it));
    return { ...this.shapeOf(types, optional), isArgument: true };
  }

  #typeParameterParts(parameters, prefix) {
    return parameters.map((parameter, index) => {
      const bounds = { "{extends}": parameter.getConstraint(), "{default}": parameter.getDefault() };
      const given = Object.entries(bounds).filter(([, type]) => type);
      const parts = new Map(given.map(([step, type]) => [step, this.shapeOf([type])]));
      const shape = { ...leaf(parameter.symbol.name), optional: parts.has("{default}"), parts, isArgument: true };
      return [`${prefix}<${index}>`, shape];
    });
  }
}

/** Undefined for a member that a program cannot name: a private one, or one under a symbol of the package's own. */
function publicNameOf(member) {
  const declaration = member.valueDeclaration ?? member.declarations?.[0];
  const isHidden =
    declaration && ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  if (isHidden || member.name.startsWith("#") || member.flags & ts.SymbolFlags.Prototype) return undefined;
  // What Node's own types add to `Error` changes with their version, and is not ours to keep.
  if (declaration?.getSourceFile().fileName.includes("/@types/node/")) return undefined;
  if (!member.name.startsWith("__@")) return member.name;
  const key = declaration?.name?.getText();
  return key?.startsWith("[Symbol.") ? key : undefined;
}

/** Drops the literals that a wider alternative covers, as TypeScript does when it reads a member of a union. */
function simplify(names) {
  const types = new Set(names);
  if (types.has("true") && types.has("false")) types.add("boolean");
  const isCovered = (name) =>
    (isStringLiteral(name) && types.has("string")) ||
    (/^-?\d/.test(name) && types.has("number")) ||
    (["true", "false"].includes(name) && types.has("boolean")) ||
    (name === "never" && types.size > 1);
  return new Set([...types].filter((name) => !isCovered(name)));
}

function groupByStep(pairs) {
  const groups = new Map();
  for (const [step, item] of pairs) groups.set(step, [...(groups.get(step) ?? []), item]);
  return groups;
}
