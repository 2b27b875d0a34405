import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jetbrains.kotlin.KtFakeSourceElementKind;
import org.jetbrains.kotlin.KtNodeTypes;
import org.jetbrains.kotlin.fir.FirElement;
import org.jetbrains.kotlin.fir.declarations.FirCallableDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirClass;
import org.jetbrains.kotlin.fir.declarations.FirConstructor;
import org.jetbrains.kotlin.fir.declarations.FirDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirFile;
import org.jetbrains.kotlin.fir.declarations.FirFunction;
import org.jetbrains.kotlin.fir.declarations.FirResolvedImport;
import org.jetbrains.kotlin.fir.declarations.FirValueParameter;
import org.jetbrains.kotlin.fir.declarations.synthetic.FirSyntheticProperty;
import org.jetbrains.kotlin.fir.diagnostics.FirDiagnosticHolder;
import org.jetbrains.kotlin.fir.expressions.FirAnnotationCall;
import org.jetbrains.kotlin.fir.expressions.FirCall;
import org.jetbrains.kotlin.fir.expressions.FirComponentCall;
import org.jetbrains.kotlin.fir.expressions.FirDelegatedConstructorCall;
import org.jetbrains.kotlin.fir.expressions.FirDesugaredAssignmentValueReferenceExpression;
import org.jetbrains.kotlin.fir.expressions.FirExpression;
import org.jetbrains.kotlin.fir.expressions.FirImplicitInvokeCall;
import org.jetbrains.kotlin.fir.expressions.FirQualifiedAccessExpression;
import org.jetbrains.kotlin.fir.expressions.FirResolvable;
import org.jetbrains.kotlin.fir.expressions.FirResolvedQualifier;
import org.jetbrains.kotlin.fir.expressions.FirSmartCastExpression;
import org.jetbrains.kotlin.fir.expressions.FirVariableAssignment;
import org.jetbrains.kotlin.fir.references.FirResolvedErrorReference;
import org.jetbrains.kotlin.fir.references.FirResolvedNamedReference;
import org.jetbrains.kotlin.fir.resolve.diagnostics.ConeUnresolvedError;
import org.jetbrains.kotlin.fir.types.ConeErrorType;
import org.jetbrains.kotlin.fir.types.ConeKotlinType;
import org.jetbrains.kotlin.fir.types.ConeTypeParameterType;
import org.jetbrains.kotlin.fir.types.ConeTypeUtilsKt;
import org.jetbrains.kotlin.fir.types.FirResolvedTypeRef;
import org.jetbrains.kotlin.fir.visitors.FirVisitor;
import org.jetbrains.kotlin.lexer.KtTokens;

/** Finds the references in a resolved file. */
final class KotlinWalker extends FirVisitor<Void, Void> {
  private final FirFile tree;
  private final KotlinDocument document;
  private final KotlinMembers members;
  private final TypeNames types;

  /** The compiler shares subtrees, as in a += b. */
  private final Set<FirElement> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The accesses that are assigned to and not read. */
  private final Set<FirElement> assigned = Collections.newSetFromMap(new IdentityHashMap<>());

  private boolean hasUnknownName;

  KotlinWalker(Analysis analysis, KotlinSymbols symbols, KotlinFile file, Map<String, Source> choices) {
    this.tree = analysis.treeOf(file);
    this.document = new KotlinDocument(file, choices, symbols);
    this.members = new KotlinMembers(analysis);
    this.types = new TypeNames(analysis, document, members, element -> visitElement(element, null));
  }

  /** An unknown name counts as an error only if the unit lacks no library. */
  byte[] walk(boolean lacksNothing) {
    tree.getImports().forEach(line -> visitElement(line, null)); // before the file's annotations
    visitElement(tree, null);
    return document.toBytes(lacksNothing && (hasUnknownName || types.hasMissing()));
  }

  @Override
  public Void visitElement(FirElement element, Void unused) {
    if (!seen.add(element)) {
      return null;
    }
    hasUnknownName |= element instanceof FirDiagnosticHolder fault && fault.getDiagnostic() instanceof ConeUnresolvedError;
    if (element instanceof FirResolvedImport line) {
      types.importOf(line);
    } else if (element instanceof FirResolvedTypeRef type) {
      types.type(type, null);
    } else if (element instanceof FirResolvedQualifier qualifier && qualifier.getQualifierSymbol() != null) {
      qualifier(qualifier);
    } else if (element instanceof FirClass type) {
      overrides(type);
    } else if (element instanceof FirVariableAssignment assignment) {
      assignment(assignment.getLValue());
    } else if (element instanceof FirResolvable access && certain(access) != null) {
      access(access, certain(access));
    }
    element.acceptChildren(this, null);
    return null;
  }

  private void qualifier(FirResolvedQualifier qualifier) {
    Node node = Node.of(qualifier.getSource());
    // An implicit receiver is placed at the name that it is the receiver of.
    if (qualifier.getSource() != null && qualifier.getSource().getKind() != KtFakeSourceElementKind.ImplicitReceiver.INSTANCE) {
      types.qualified(node.path(), qualifier.getQualifierSymbol().getFir());
    }
  }

  private void overrides(FirClass type) {
    for (FirDeclaration declaration : type.getDeclarations()) {
      if (declaration instanceof FirCallableDeclaration member && member.getStatus().isOverride()) {
        document.addOverrides(member, members.overriddenBy(member, type));
      }
    }
  }

  /** To assign to a property of Java is to call its setter. */
  private void assignment(FirExpression left) {
    assigned.add(left);
    FirExpression target = left instanceof FirDesugaredAssignmentValueReferenceExpression both ? both.getExpressionRef().getValue() : left;
    if (target instanceof FirSmartCastExpression cast) {
      target = cast.getOriginalExpression();
    }
    if (target instanceof FirResolvable access && certain(access) instanceof FirSyntheticProperty property && property.getSetter() != null) {
      document.refer(Node.of(access.getCalleeReference().getSource()), property.getSetter().getDelegate());
    }
  }

  /** Returns what an access means, or null if the compiler did not find out, or had to guess. */
  private FirDeclaration certain(FirResolvable access) {
    if (!(access.getCalleeReference() instanceof FirResolvedNamedReference reference) || reference instanceof FirResolvedErrorReference) {
      return null;
    }
    FirDeclaration target = reference.getResolvedSymbol().getFir();
    if (!(target instanceof FirCallableDeclaration callable) || callable.isLocal() && !(callable instanceof FirFunction)) {
      return target;
    }
    boolean isMember = callable.getDispatchReceiverType() != null;
    if (!isMember && !callable.isLocal() && types.isMissing(reference.getName().asString())) {
      return null;
    }
    // A value of a missing type suits every receiver and every parameter.
    if (access instanceof FirQualifiedAccessExpression qualified && hasMissingType(qualified.getExtensionReceiver()) && !extendsAll(callable)) {
      return null;
    }
    if (access instanceof FirCall call && KotlinSymbols.original(callable) instanceof FirFunction function) {
      List<FirExpression> arguments = call.getArgumentList().getArguments();
      if (arguments.stream().anyMatch(KotlinWalker::hasMissingType)
          && !document.symbols.of(function).isOfLibrary()
          && members.hasRival(function, arguments.size())) {
        return null;
      }
    }
    return target;
  }

  private static boolean hasMissingType(FirExpression value) {
    ConeKotlinType type = value == null ? null : value.getConeTypeOrNull();
    return type != null && ConeTypeUtilsKt.unwrapLowerBound(type) instanceof ConeErrorType;
  }

  private static boolean extendsAll(FirCallableDeclaration extension) {
    return extension.getReceiverParameter() != null
        && extension.getReceiverParameter().getTypeRef() instanceof FirResolvedTypeRef receiver
        && receiver.getConeType() instanceof ConeTypeParameterType;
  }

  private void access(FirResolvable access, FirDeclaration target) {
    var reference = (FirResolvedNamedReference) access.getCalleeReference();
    Node name = Node.of(reference.getSource());
    Node whole = Node.of(access.getSource());
    if (whole.is(KtNodeTypes.DOT_QUALIFIED_EXPRESSION, KtNodeTypes.SAFE_ACCESS_EXPRESSION)) {
      whole = whole.last();
    }
    if (access instanceof FirDelegatedConstructorCall) {
      document.refer(whole.first(KtNodeTypes.CONSTRUCTOR_DELEGATION_REFERENCE).first(KtTokens.THIS_KEYWORD, KtTokens.SUPER_KEYWORD), target);
      if (whole.is(KtNodeTypes.SUPER_TYPE_CALL_ENTRY) && document.symbols.of(target).isOwnFunction()) { // else the class's name stands for it
        document.refer(whole.first(KtNodeTypes.VALUE_ARGUMENT_LIST).first(KtTokens.LPAR), target);
      }
    } else if (access instanceof FirComponentCall) {
      if (!"_".equals(whole.first(KtTokens.IDENTIFIER).text()) && document.symbols.of(target).source() != null) {
        document.refer(whole.parent().first(KtTokens.LPAR), target);
      }
    } else if (!(access instanceof FirImplicitInvokeCall) && isSpelled(name, reference, target)) {
      if (!(access instanceof FirAnnotationCall) && !(target instanceof FirSyntheticProperty && assigned.contains(access))) {
        document.refer(name, target);
      }
    } else if (target instanceof FirFunction function && function.getStatus().isOperator() && document.symbols.of(target).source() != null) {
      document.refer(Operators.signOf(access instanceof FirImplicitInvokeCall ? whole : name, whole, KotlinSymbols.nameOf(target)), target);
    }
    if (access instanceof FirCall && target instanceof FirFunction function) {
      namedArguments(whole, function);
    }
  }

  /** What the compiler makes up is placed at the code that it was made for. */
  private static boolean isSpelled(Node name, FirResolvedNamedReference reference, FirDeclaration target) {
    return name.is(KtNodeTypes.REFERENCE_EXPRESSION, KtNodeTypes.OPERATION_REFERENCE, KtTokens.IDENTIFIER)
        && (target instanceof FirConstructor || name.name().equals(reference.getName().asString()));
  }

  /** A parameter that declares a property is that property, and so is its namesake in copy. */
  private void namedArguments(Node call, FirFunction function) {
    var declared = (FirFunction) KotlinSymbols.original(function);
    for (Node argument : call.first(KtNodeTypes.VALUE_ARGUMENT_LIST).all(KtNodeTypes.VALUE_ARGUMENT)) {
      Node name = argument.first(KtNodeTypes.VALUE_ARGUMENT_NAME);
      for (FirValueParameter parameter : name.exists() ? declared.getValueParameters() : List.<FirValueParameter>of()) {
        if (parameter.getName().asString().equals(name.name())) {
          document.refer(name, parameter);
        }
      }
    }
  }
}
