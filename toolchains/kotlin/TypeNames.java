import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jetbrains.kotlin.KtNodeTypes;
import org.jetbrains.kotlin.fir.FirElement;
import org.jetbrains.kotlin.fir.declarations.FirClassLikeDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirResolvedImport;
import org.jetbrains.kotlin.fir.resolve.providers.FirSymbolProvider;
import org.jetbrains.kotlin.fir.resolve.providers.FirSymbolProviderKt;
import org.jetbrains.kotlin.fir.types.AbbreviatedTypeAttributeKt;
import org.jetbrains.kotlin.fir.types.ConeKotlinType;
import org.jetbrains.kotlin.fir.types.ConeKotlinTypeProjection;
import org.jetbrains.kotlin.fir.types.ConeTypeProjection;
import org.jetbrains.kotlin.fir.types.FirFunctionTypeRef;
import org.jetbrains.kotlin.fir.types.FirQualifierPart;
import org.jetbrains.kotlin.fir.types.FirResolvedTypeRef;
import org.jetbrains.kotlin.fir.types.FirTypeProjectionWithVariance;
import org.jetbrains.kotlin.fir.types.FirTypeRef;
import org.jetbrains.kotlin.fir.types.FirUserTypeRef;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.name.ClassId;
import org.jetbrains.kotlin.name.Name;

/** Finds what the dotted names in a file's imports, types and qualifiers mean. */
final class TypeNames {
  private final KotlinDocument document;
  private final KotlinMembers members;
  private final FirSymbolProvider provider;
  private final Consumer<FirElement> walk;

  /** The names whose import leads to nothing. The compiler goes on to look for them elsewhere. */
  private final Set<String> missing = new HashSet<>();

  TypeNames(Analysis analysis, KotlinDocument document, KotlinMembers members, Consumer<FirElement> walk) {
    this.document = document;
    this.members = members;
    this.provider = FirSymbolProviderKt.getSymbolProvider(analysis.session);
    this.walk = walk;
  }

  boolean isMissing(String name) {
    return missing.contains(name);
  }

  boolean hasMissing() {
    return !missing.isEmpty();
  }

  void importOf(FirResolvedImport line) {
    List<Node> path = Node.of(line.getSource()).path();
    int packageSize = line.getPackageFqName().pathSegments().size();
    if (path.isEmpty() || path.size() < packageSize) {
      return;
    }
    FirClassLikeDeclaration owner = classOf(line.getResolvedParentClassId());
    boolean isFound = owner != null || provider.hasPackage(line.getPackageFqName());
    if (!line.isAllUnder()) {
      List<FirDeclaration> found = imported(line, owner);
      found.forEach(each -> document.refer(path.get(path.size() - 1), each));
      Node alias = Node.of(line.getSource()).first(KtNodeTypes.IMPORT_ALIAS).first(KtTokens.IDENTIFIER);
      if (alias.name().equals(line.getImportedName().asString())) { // it must follow a rename
        found.forEach(each -> document.refer(alias, each));
      }
      isFound = !found.isEmpty();
      if (!isFound) {
        missing.add((line.getAliasName() == null ? line.getImportedName() : line.getAliasName()).asString());
      }
    }
    if (isFound && packageSize > 0) {
      document.add(Symbols.ofPackage(line.getPackageFqName().asString()), path.get(packageSize - 1), false);
    }
    qualified(path.subList(0, path.size() - (line.isAllUnder() ? 0 : 1)), owner);
  }

  private List<FirDeclaration> imported(FirResolvedImport line, FirClassLikeDeclaration owner) {
    Name name = line.getImportedName();
    List<FirDeclaration> found = new ArrayList<>();
    ClassId parent = line.getResolvedParentClassId();
    FirDeclaration type = classOf(parent == null ? new ClassId(line.getPackageFqName(), name) : parent.createNestedClassId(name));
    if (type != null) {
      found.add(type);
    }
    if (parent == null) {
      provider.getTopLevelCallableSymbols(line.getPackageFqName(), name).forEach(symbol -> found.add(symbol.getFir()));
    } else if (owner != null) {
      found.addAll(members.importable(owner, name));
    }
    return found;
  }

  private FirClassLikeDeclaration classOf(ClassId id) {
    var symbol = id == null ? null : provider.getClassLikeSymbolByClassId(id);
    return symbol == null ? null : symbol.getFir();
  }

  /** Lets the last name of a path mean a type, and those before it the classes around that. */
  void qualified(List<Node> path, FirDeclaration type) {
    if (path.isEmpty() || missing.contains(path.get(0).name())) {
      return;
    }
    FirDeclaration each = type;
    for (int i = path.size() - 1; i >= 0 && each != null; i--) {
      document.refer(path.get(i), each);
      each = each instanceof FirClassLikeDeclaration inner ? classOf(inner.getSymbol().getClassId().getOuterClassId()) : null;
    }
  }

  /** The compiler resolves a type as a whole, so what is written is matched with that, argument by argument. */
  void type(FirTypeRef written, ConeKotlinType meant) {
    if (written instanceof FirResolvedTypeRef resolved) {
      if (resolved.getDelegatedTypeRef() != null) {
        type(resolved.getDelegatedTypeRef(), resolved.getConeType());
      }
      return;
    }
    List<FirTypeRef> arguments = new ArrayList<>();
    if (written instanceof FirUserTypeRef user) {
      List<Node> path = new ArrayList<>();
      for (FirQualifierPart part : user.getQualifier()) {
        Node name = Node.of(part.getSource());
        if (name.name().equals(part.getName().asString())) {
          path.add(name);
        }
        // An inner class's arguments come before the outer's.
        arguments.addAll(0, part.getTypeArgumentList().getTypeArguments().stream()
            .map(argument -> argument instanceof FirTypeProjectionWithVariance typed ? typed.getTypeRef() : null).toList());
      }
      qualified(path, meant == null ? null : document.symbols.named(meant));
    } else if (written instanceof FirFunctionTypeRef function) {
      arguments.addAll(function.getContextParameterTypeRefs());
      if (function.getReceiverTypeRef() != null) {
        arguments.add(function.getReceiverTypeRef());
      }
      function.getParameters().forEach(parameter -> arguments.add(parameter.getReturnTypeRef()));
      arguments.add(function.getReturnTypeRef());
    }
    ConeTypeProjection[] given = meant == null ? new ConeTypeProjection[0] : AbbreviatedTypeAttributeKt.getAbbreviatedTypeOrSelf(meant).getTypeArguments();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) != null) {
        arguments.get(i).getAnnotations().forEach(walk);
        type(arguments.get(i), i < given.length && given[i] instanceof ConeKotlinTypeProjection typed ? typed.getType() : null);
      }
    }
  }
}
