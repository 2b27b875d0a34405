import java.nio.file.Path;
import java.util.Arrays;
import org.jetbrains.kotlin.com.intellij.psi.PsiClass;
import org.jetbrains.kotlin.com.intellij.psi.PsiElement;
import org.jetbrains.kotlin.com.intellij.psi.PsiJavaFile;
import org.jetbrains.kotlin.com.intellij.psi.PsiMember;
import org.jetbrains.kotlin.com.intellij.psi.PsiMethod;
import org.jetbrains.kotlin.com.intellij.psi.PsiTypeParameter;

/** Names the declarations of Java that K2 has parsed, as {@link Symbols} does for javac. */
final class JavaSymbols {
  private JavaSymbols() {}

  /** Returns null for what is not written in the repository. The name is the one that K2 gave it. */
  static KotlinSymbols.Target of(Project project, PsiElement element, String name) {
    if (!(element.getContainingFile() instanceof PsiJavaFile file) || file.getVirtualFile() == null) {
      return KotlinSymbols.Target.LOCAL;
    }
    Source source = project.written(Path.of(file.getVirtualFile().getPath()).toUri());
    if (source == null) {
      return null;
    }
    if (!(element instanceof PsiMember member) || element instanceof PsiTypeParameter || !name.equals(nameOf(member))) {
      return KotlinSymbols.Target.LOCAL;
    }
    var descriptors = new StringBuilder();
    PsiMember outermost = member;
    for (PsiMember each = member; each != null; each = each.getContainingClass()) {
      descriptors.insert(0, descriptor(each));
      outermost = each;
    }
    String symbol = Symbols.home(source) + Symbols.namespaces(file.getPackageName()) + descriptors;
    return new KotlinSymbols.Target(symbol, source, ((PsiClass) outermost).getQualifiedName());
  }

  private static String nameOf(PsiMember member) {
    return member instanceof PsiMethod method && method.isConstructor() ? "<init>" : member.getName();
  }

  private static String descriptor(PsiMember member) {
    String name = nameOf(member);
    if (!(member instanceof PsiMethod)) {
      return Symbols.escape(name) + (member instanceof PsiClass ? "#" : ".");
    }
    long earlier =
        Arrays.stream(member.getContainingClass().getChildren())
            .takeWhile(other -> !other.equals(member))
            .filter(other -> other instanceof PsiMethod method && name.equals(nameOf(method)))
            .count();
    return Symbols.escape(name) + "(" + (earlier == 0 ? "" : "+" + earlier) + ").";
  }
}
