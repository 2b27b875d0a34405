import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jetbrains.kotlin.KtNodeTypes;
import org.jetbrains.kotlin.KtPsiSourceElement;
import org.jetbrains.kotlin.fir.ClassMembersKt;
import org.jetbrains.kotlin.fir.declarations.FirCallableDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirClassLikeDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirConstructor;
import org.jetbrains.kotlin.fir.declarations.FirDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirDeclarationOrigin;
import org.jetbrains.kotlin.fir.declarations.FirFunction;
import org.jetbrains.kotlin.fir.declarations.FirValueParameter;
import org.jetbrains.kotlin.fir.declarations.synthetic.FirSyntheticProperty;
import org.jetbrains.kotlin.fir.resolve.ToSymbolUtilsKt;
import org.jetbrains.kotlin.fir.scopes.impl.FirAbstractImportingScopeKt;
import org.jetbrains.kotlin.fir.scopes.impl.TypeAliasConstructorsSubstitutingScopeKt;
import org.jetbrains.kotlin.fir.types.AbbreviatedTypeAttributeKt;
import org.jetbrains.kotlin.fir.types.ConeErrorType;
import org.jetbrains.kotlin.fir.types.ConeKotlinType;
import org.jetbrains.kotlin.fir.types.ConeTypeUtilsKt;
import org.jetbrains.kotlin.fir.types.FirResolvedTypeRef;
import org.jetbrains.kotlin.name.CallableId;
import org.jetbrains.kotlin.name.FqName;

/** Names what K2 resolved, so that a declaration has the same symbol from Kotlin as from Java. */
final class KotlinSymbols {
  /** A symbol, with the file of the repository that declares it, if any, and its {@link KotlinFile.Declaration#key}. */
  record Target(String symbol, Source source, String key) {
    /** A variable, a parameter, or a member that the compiler adds. */
    static final Target LOCAL = new Target("local 0", null, "");

    boolean isOfLibrary() {
      return source == null && !equals(LOCAL);
    }

    boolean isOwnFunction() {
      return source != null && symbol.endsWith(").");
    }
  }

  private final Project project;
  private final Analysis analysis;
  private final Signatures signatures;
  private final Map<Object, KotlinFile> byTree = new IdentityHashMap<>();
  private final Map<FirDeclaration, Target> targets = new IdentityHashMap<>();

  KotlinSymbols(Project project, Collection<KotlinFile> files, Analysis analysis, Signatures signatures) {
    this.project = project;
    this.analysis = analysis;
    this.signatures = signatures;
    files.forEach(file -> byTree.put(file.tree, file));
  }

  Target of(FirDeclaration declaration) {
    Target target = targets.get(declaration);
    if (target == null) {
      target = find(declaration instanceof FirCallableDeclaration callable ? original(callable) : declaration);
      targets.put(declaration, target);
    }
    return target;
  }

  /** Reports whether a target has a name that several files declare, and is not in the chosen one. */
  boolean isRival(Target target, Map<String, Source> choices) {
    return project.isRepeated(target.key) && choices.get(target.key) != target.source;
  }

  /** Returns the class, alias or type parameter that a type names, or null. */
  FirDeclaration named(ConeKotlinType type) {
    ConeKotlinType written = ConeTypeUtilsKt.unwrapLowerBound(AbbreviatedTypeAttributeKt.getAbbreviatedTypeOrSelf(type));
    var symbol = written instanceof ConeErrorType ? null : ToSymbolUtilsKt.toSymbol(written, analysis.session);
    return symbol == null ? null : symbol.getFir();
  }

  /** Sees through the copies that the compiler makes for subclasses, delegates and imports. */
  static FirCallableDeclaration original(FirCallableDeclaration copy) {
    FirCallableDeclaration from = ClassMembersKt.getOriginalForSubstitutionOverrideAttr(copy);
    if (from == null) {
      from = ClassMembersKt.getOriginalForIntersectionOverrideAttr(copy);
    }
    if (from == null && ClassMembersKt.getDelegatedWrapperData(copy) != null) {
      from = ClassMembersKt.getDelegatedWrapperData(copy).getWrapped();
    }
    if (from == null && FirAbstractImportingScopeKt.getImportedFromObjectOrStaticData(copy) != null) {
      from = FirAbstractImportingScopeKt.getImportedFromObjectOrStaticData(copy).getOriginal();
    }
    if (from == null && copy instanceof FirSyntheticProperty property) {
      from = property.getGetter().getDelegate();
    }
    return from == null || from == copy ? copy : original(from);
  }

  private Target find(FirDeclaration declaration) {
    if (declaration instanceof FirFunction function) {
      var alias = TypeAliasConstructorsSubstitutingScopeKt.getTypeAliasConstructorInfo(function);
      if (alias != null) {
        return of(alias.getTypeAliasSymbol().getFir());
      }
      if (function.getOrigin() == FirDeclarationOrigin.SamConstructor.INSTANCE) {
        return made(function);
      }
    }
    Node node = Node.of(declaration.getSource());
    Target target = null;
    if (node.exists()) {
      target = inKotlin(declaration, node);
    } else if (declaration.getSource() instanceof KtPsiSourceElement java) {
      target = JavaSymbols.of(project, java.getPsi(), nameOf(declaration));
    }
    if (target != null && !(target == Target.LOCAL && declaration instanceof FirConstructor)) {
      return target;
    }
    return declaration instanceof FirConstructor constructor ? made(constructor) : inLibrary(declaration);
  }

  /** A constructor that no source has is its class. */
  private Target made(FirFunction constructor) {
    FirDeclaration type = constructor.getReturnTypeRef() instanceof FirResolvedTypeRef result ? named(result.getConeType()) : null;
    return type == null ? Target.LOCAL : of(type);
  }

  /** Returns null for what a build generated, which counts as a library. */
  private Target inKotlin(FirDeclaration declaration, Node node) {
    KotlinFile file = byTree.get(node.tree());
    KotlinFile.Declaration found = file == null ? null : file.declarations.get(node.raw());
    boolean isComponent = declaration instanceof FirFunction && node.is(KtNodeTypes.VALUE_PARAMETER); // of a data class, and so its property
    if (found == null || !isComponent && !found.name().equals(nameOf(declaration))) {
      return Target.LOCAL;
    }
    return project.written(file.source.toUri()) == null ? null : new Target(found.symbol(), file.source, found.key());
  }

  static String nameOf(FirDeclaration declaration) {
    if (declaration instanceof FirConstructor) {
      return "<init>";
    }
    if (declaration instanceof FirCallableDeclaration callable) {
      return callable.getSymbol().getName().asString();
    }
    return declaration instanceof FirClassLikeDeclaration type ? type.getSymbol().getName().asString() : "";
  }

  private Target inLibrary(FirDeclaration declaration) {
    String descriptors;
    if (declaration instanceof FirClassLikeDeclaration type) {
      var id = type.getSymbol().getClassId();
      descriptors = owners(id.getPackageFqName(), id.getRelativeClassName());
    } else if (declaration instanceof FirCallableDeclaration callable
        && !(callable instanceof FirValueParameter)
        && !callable.isLocal()
        && callable.getSymbol().getCallableId() != null) {
      CallableId id = callable.getSymbol().getCallableId();
      descriptors = owners(id.getPackageName(), id.getClassName()) + Symbols.escape(nameOf(callable)) + (callable instanceof FirFunction ? "()." : ".");
    } else {
      return Target.LOCAL;
    }
    // Overloads are one to cg, but each needs its own symbol to keep its signature with the files that use it.
    String signature = KotlinSignatures.of(declaration);
    String symbol = "kotlinc . jdk-" + Integer.toHexString(signature.hashCode()) + " . " + descriptors;
    signatures.entries.add(new Signatures.Entry(symbol, signature));
    return new Target(symbol, null, "");
  }

  private static String owners(FqName packageName, FqName classes) {
    var text = new StringBuilder(Symbols.namespaces(packageName.asString()));
    if (classes != null) {
      classes.pathSegments().forEach(name -> text.append(Symbols.escape(name.asString())).append('#'));
    }
    return text.toString();
  }
}
