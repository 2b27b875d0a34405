import java.util.ArrayList;
import java.util.List;
import kotlin.Unit;
import org.jetbrains.kotlin.fir.ClassMembersKt;
import org.jetbrains.kotlin.fir.declarations.FirCallableDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirClass;
import org.jetbrains.kotlin.fir.declarations.FirClassLikeDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirConstructor;
import org.jetbrains.kotlin.fir.declarations.FirDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirFunction;
import org.jetbrains.kotlin.fir.declarations.FirNamedFunction;
import org.jetbrains.kotlin.fir.declarations.FirProperty;
import org.jetbrains.kotlin.fir.declarations.FirValueParameter;
import org.jetbrains.kotlin.fir.resolve.ToSymbolUtilsKt;
import org.jetbrains.kotlin.fir.resolve.providers.FirSymbolProviderKt;
import org.jetbrains.kotlin.fir.scopes.FirKotlinScopeProviderKt;
import org.jetbrains.kotlin.fir.scopes.FirScope;
import org.jetbrains.kotlin.fir.scopes.FirTypeScope;
import org.jetbrains.kotlin.fir.scopes.FirTypeScopeKt;
import org.jetbrains.kotlin.fir.scopes.ProcessorAction;
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol;
import org.jetbrains.kotlin.name.Name;

/** Questions about the members of a class and its ancestors. */
final class KotlinMembers {
  private final Analysis analysis;

  KotlinMembers(Analysis analysis) {
    this.analysis = analysis;
  }

  private FirTypeScope scopeOf(FirClass type) {
    return FirKotlinScopeProviderKt.unsubstitutedScope(type, analysis.session, analysis.scopes, false, null);
  }

  private static List<FirDeclaration> named(FirScope scope, Name name) {
    List<FirDeclaration> found = new ArrayList<>();
    if (scope != null) {
      scope.processFunctionsByName(name, symbol -> keep(found, symbol));
      scope.processPropertiesByName(name, symbol -> keep(found, symbol));
    }
    return found;
  }

  private static Unit keep(List<FirDeclaration> found, FirBasedSymbol<?> symbol) {
    found.add(symbol.getFir());
    return Unit.INSTANCE;
  }

  /** Returns the members of an object, or the static ones of a class, that bear a name. */
  List<FirDeclaration> importable(FirClassLikeDeclaration owner, Name name) {
    if (!(owner instanceof FirClass type)) {
      return List.of();
    }
    boolean isObject = type.getClassKind().isSingleton();
    return named(isObject ? scopeOf(type) : type.getScopeProvider().getStaticScope(type, analysis.session, analysis.scopes), name);
  }

  List<FirDeclaration> overriddenBy(FirCallableDeclaration member, FirClass owner) {
    FirTypeScope scope = scopeOf(owner);
    named(scope, member.getSymbol().getName()); // a scope knows only what it was asked for
    List<FirDeclaration> found = new ArrayList<>();
    if (member instanceof FirNamedFunction function) {
      FirTypeScopeKt.processOverriddenFunctions(scope, function.getSymbol(), symbol -> keepAndGoOn(found, symbol));
    } else if (member instanceof FirProperty property) {
      FirTypeScopeKt.processOverriddenProperties(scope, property.getSymbol(), symbol -> keepAndGoOn(found, symbol));
    }
    return found;
  }

  private static ProcessorAction keepAndGoOn(List<FirDeclaration> found, FirBasedSymbol<?> symbol) {
    keep(found, symbol);
    return ProcessorAction.NEXT;
  }

  /** Reports whether another function of the name would take as many arguments. */
  boolean hasRival(FirFunction function, int arguments) {
    return overloads(function).stream()
        .anyMatch(other -> other instanceof FirFunction rival && isApart(rival, function) && takes(rival, arguments));
  }

  private static boolean isApart(FirFunction rival, FirFunction function) {
    return !rival.getStatus().isExpect()
        && !function.getStatus().isExpect()
        && KotlinSymbols.original(rival) != function;
  }

  private List<FirDeclaration> overloads(FirFunction function) {
    List<FirDeclaration> found = new ArrayList<>();
    var id = function.getSymbol().getCallableId();
    var tag = ClassMembersKt.containingClassLookupTag(function);
    var owner = tag == null ? null : ToSymbolUtilsKt.toSymbol(tag, analysis.session);
    if (owner == null || !(owner.getFir() instanceof FirClass type)) {
      var provider = FirSymbolProviderKt.getSymbolProvider(analysis.session);
      provider.getTopLevelFunctionSymbols(id.getPackageName(), id.getCallableName()).forEach(symbol -> keep(found, symbol));
    } else if (function instanceof FirConstructor) {
      scopeOf(type).processDeclaredConstructors(symbol -> keep(found, symbol));
    } else {
      found.addAll(function.getStatus().isStatic() ? importable(type, id.getCallableName()) : named(scopeOf(type), id.getCallableName()));
    }
    return found;
  }

  private static boolean takes(FirFunction function, int arguments) {
    List<FirValueParameter> parameters = function.getValueParameters();
    long required = parameters.stream().filter(p -> p.getDefaultValue() == null && !p.isVararg()).count();
    return required <= arguments && (arguments <= parameters.size() || parameters.stream().anyMatch(FirValueParameter::isVararg));
  }
}
