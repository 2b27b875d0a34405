import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import org.jetbrains.kotlin.KtNodeTypes;
import org.jetbrains.kotlin.descriptors.ClassKind;
import org.jetbrains.kotlin.fir.declarations.FirCallableDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirConstructor;
import org.jetbrains.kotlin.fir.declarations.FirDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirEnumEntry;
import org.jetbrains.kotlin.fir.declarations.FirFile;
import org.jetbrains.kotlin.fir.declarations.FirRegularClass;
import org.jetbrains.kotlin.fir.types.FirTypeRef;
import org.jetbrains.kotlin.name.NameUtils;

/** Writes a Kotlin file's classes as Java, by the rules of kotlinlang.org/docs/java-to-kotlin-interop.html. */
final class Stubs {
  private final Analysis analysis;
  private final KotlinSymbols symbols;
  private final JavaTypes types;
  private final MemberStubs members;

  Stubs(Analysis analysis, KotlinSymbols symbols) {
    this.analysis = analysis;
    this.symbols = symbols;
    this.types = new JavaTypes(analysis.session);
    this.members = new MemberStubs(analysis.session, symbols, types);
  }

  void write(KotlinFile file, Facades facades) {
    FirFile tree = analysis.treeOf(file);
    var classes = new StubText();
    var others = new StubText();
    for (FirDeclaration declaration : tree.getDeclarations()) {
      if (declaration instanceof FirRegularClass type && !type.getStatus().isExpect()) {
        type(classes, type, "public ");
      } else if (declaration instanceof FirCallableDeclaration member && !member.getStatus().isExpect()) {
        members.write(others, member, MemberStubs.Place.FILE);
      }
    }
    file.source.stub = classes.inPackage(file.packageName);
    String stem = file.handle.getName().substring(0, file.handle.getName().length() - ".kt".length());
    String facade = members.jvmName(tree.getAnnotations(), NameUtils.getPackagePartClassNamePrefix(stem) + "Kt");
    if (!others.isEmpty() && SourceVersion.isName(facade)) {
      facades.add(file, facade, others);
    }
  }

  private void type(StubText out, FirRegularClass type, String modifiers) {
    String name = type.getName().asString();
    if (!SourceVersion.isName(name)) {
      return;
    }
    out.add(modifiers + header(type) + " {", symbols.of(type));
    for (FirDeclaration declaration : type.getDeclarations()) {
      if (declaration instanceof FirEnumEntry entry && SourceVersion.isName(entry.getName().asString())) {
        out.add(entry.getName() + ",", symbols.of(entry));
      }
    }
    out.add(";");
    if (type.getClassKind() == ClassKind.OBJECT && !type.getStatus().isCompanion()) {
      out.add("public static final " + name + " INSTANCE = null;");
    }
    for (FirDeclaration declaration : type.getDeclarations()) {
      if (declaration instanceof FirRegularClass inner) {
        type(out, inner, inner.getStatus().isInner() ? "public " : "public static ");
        if (inner.getStatus().isCompanion()) {
          companion(out, inner);
        }
      } else if (declaration instanceof FirConstructor constructor && type.getClassKind() == ClassKind.CLASS) {
        members.constructor(out, constructor, name);
      } else if (declaration instanceof FirCallableDeclaration member) {
        members.write(out, member, placeIn(type));
      }
    }
    out.add("}");
  }

  private void companion(StubText out, FirRegularClass companion) {
    out.add("public static final " + companion.getName() + " " + companion.getName() + " = null;", symbols.of(companion));
    for (FirDeclaration declaration : companion.getDeclarations()) {
      if (declaration instanceof FirCallableDeclaration member) {
        members.write(out, member, MemberStubs.Place.AROUND_COMPANION);
      }
    }
  }

  private static MemberStubs.Place placeIn(FirRegularClass type) {
    return switch (type.getClassKind()) {
      case INTERFACE -> MemberStubs.Place.INTERFACE;
      case ANNOTATION_CLASS -> MemberStubs.Place.ANNOTATION;
      case OBJECT -> type.getStatus().isCompanion() ? MemberStubs.Place.CLASS : MemberStubs.Place.OBJECT;
      default -> MemberStubs.Place.CLASS;
    };
  }

  private String header(FirRegularClass type) {
    String name = type.getName() + types.parameters(type.getTypeParameters());
    List<FirTypeRef> interfaces = type.getSuperTypeRefs().stream().filter(this::isInterface).toList();
    List<FirTypeRef> bases = type.getSuperTypeRefs().stream().filter(base -> !isInterface(base)).limit(1).toList();
    return switch (type.getClassKind()) {
      case ANNOTATION_CLASS -> "@interface " + type.getName();
      case INTERFACE -> "interface " + name + listed(" extends ", interfaces);
      case ENUM_CLASS -> "enum " + name + listed(" implements ", interfaces);
      default -> "class " + name + listed(" extends ", bases) + listed(" implements ", interfaces);
    };
  }

  /** A missing supertype is a class if its constructor is called. */
  private boolean isInterface(FirTypeRef base) {
    return types.classOf(base) == null
        ? !Node.of(base.getSource()).parent().is(KtNodeTypes.CONSTRUCTOR_CALLEE)
        : types.classOf(base).getClassKind() == ClassKind.INTERFACE;
  }

  private String listed(String keyword, List<FirTypeRef> bases) {
    return bases.isEmpty() ? "" : bases.stream().map(types::boxed).collect(Collectors.joining(", ", keyword, ""));
  }
}
