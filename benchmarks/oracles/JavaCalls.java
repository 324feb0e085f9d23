import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

/**
 * Prints every call site under a folder as javac resolves it, one tab-separated row each.
 *
 * <p>Usage, with JDK 17 or later: {@code java JavaCalls.java FOLDER [CLASSPATH]}. A call that involves a library
 * missing from the class path is "unknown".
 */
public class JavaCalls extends TreePathScanner<Void, Void> {
    private static final String HEADER = "path line column callee caller caller_line caller_end decorates status"
            + " target_path target_line target_end target_name";

    private record Span(String path, long line, long end, String name) {}

    private final Path root;
    private final Trees trees;
    private final PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
    private final Map<Element, Optional<Span>> spans = new HashMap<>();

    private JavaCalls(Path root, Trees trees) {
        this.root = root;
        this.trees = trees;
    }

    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]).toRealPath();
        List<Path> sources;
        try (Stream<Path> walk = Files.walk(root)) {
            sources = walk.filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java")).sorted().toList();
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjectsFromPaths(sources);
        var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", arguments.length > 1 ? arguments[1] : "");
        JavacTask task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, files);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        JavaCalls scanner = new JavaCalls(root, Trees.instance(task));
        scanner.out.println(HEADER.replace(' ', '\t'));
        units.forEach(unit -> scanner.scan(unit, null));
        scanner.out.flush();
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        Tree select = call.getMethodSelect();
        String name = (select instanceof MemberSelectTree member ? member.getIdentifier() : select).toString();
        Element target = trees.getElement(new TreePath(getCurrentPath(), select));
        boolean constructs = target != null && target.getKind() == ElementKind.CONSTRUCTOR;
        if (isWritten(call)) {
            boolean isResolved = target instanceof ExecutableElement;
            print(end(select) - name.length(), name, constructs ? target.getEnclosingElement() : isResolved ? target : null, false);
        }
        return super.visitMethodInvocation(call, unused);
    }

    @Override
    public Void visitNewClass(NewClassTree made, Void unused) {
        Tree type = made.getIdentifier() instanceof ParameterizedTypeTree generic ? generic.getType() : made.getIdentifier();
        Element target = trees.getElement(new TreePath(getCurrentPath(), type));
        boolean isResolved = target != null && target.asType().getKind() != TypeKind.ERROR;
        if (isWritten(type) && !(isResolved && target.getKind() == ElementKind.ENUM)) {
            String name = (type instanceof MemberSelectTree member ? member.getIdentifier() : type).toString();
            // An anonymous class calls no constructor of the interface that it implements.
            print(end(type) - name.length(), name, isResolved ? target : null, isResolved && target.getKind().isInterface());
        }
        // The body of an anonymous class repeats the type, so only the parts that can hold calls are walked.
        scan(made.getEnclosingExpression(), unused);
        scan(made.getArguments(), unused);
        return scan(made.getClassBody(), unused);
    }

    /** javac adds trees of its own, such as the implicit {@code super()}. */
    private boolean isWritten(Tree tree) {
        return end(tree) >= 0;
    }

    private long end(Tree tree) {
        return trees.getSourcePositions().getEndPosition(getCurrentPath().getCompilationUnit(), tree);
    }

    private void print(long position, String callee, Element target, boolean isOptional) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        Optional<Span> caller = Optional.empty();
        for (TreePath around = getCurrentPath(); around != null; around = around.getParentPath()) {
            if (around.getLeaf() instanceof MethodTree) {
                caller = Optional.ofNullable(trees.getElement(around)).flatMap(this::withOverloads);
            }
        }
        Optional<Span> defined = Optional.ofNullable(target).flatMap(this::withOverloads);
        String status = target == null ? "unknown" : isOptional ? "optional" : defined.isPresent() ? "internal" : "external";
        LineMap lines = unit.getLineMap();
        out.println(String.join("\t", pathOf(unit), "" + lines.getLineNumber(position), "" + lines.getColumnNumber(position), callee,
                caller.map(span -> span.name + "\t" + span.line + "\t" + span.end).orElse("\t\t"), "", status,
                defined.map(span -> span.path + "\t" + span.line + "\t" + span.end + "\t" + span.name).orElse("\t\t\t")));
    }

    private Optional<Span> withOverloads(Element element) {
        return spans.computeIfAbsent(element, key -> {
            Stream<? extends Element> namesakes = key instanceof ExecutableElement
                    ? key.getEnclosingElement().getEnclosedElements().stream().filter(other -> isOverload(key, other))
                    : Stream.of(key);
            return namesakes.map(this::spanOf).filter(Objects::nonNull)
                    .reduce((a, b) -> new Span(a.path, Math.min(a.line, b.line), Math.max(a.end, b.end), a.name));
        });
    }

    /** A record's accessor is declared by the component, which javac keeps as a field. */
    private boolean isOverload(Element method, Element other) {
        boolean isComponent = other.getKind() == ElementKind.FIELD && other.getEnclosingElement().getKind() == ElementKind.RECORD
                && trees.getPath(method) == null;
        return other.getSimpleName().equals(method.getSimpleName()) && (other.getKind() == method.getKind() || isComponent);
    }

    private Span spanOf(Element element) {
        TreePath path = trees.getPath(element);
        if (path == null) {
            return null;
        }
        CompilationUnitTree unit = path.getCompilationUnit();
        long start = trees.getSourcePositions().getStartPosition(unit, path.getLeaf());
        long end = Math.max(start, trees.getSourcePositions().getEndPosition(unit, path.getLeaf()));
        LineMap lines = unit.getLineMap();
        return new Span(pathOf(unit), lines.getLineNumber(start), lines.getLineNumber(end), element.getSimpleName().toString());
    }

    private String pathOf(CompilationUnitTree unit) {
        return root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace(File.separatorChar, '/');
    }
}
