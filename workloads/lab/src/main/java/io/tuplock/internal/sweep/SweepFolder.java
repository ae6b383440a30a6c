package io.tuplock.internal.sweep;

import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** A sweep's folder: {@code sweep.json}, and one results file for each point that has ended. */
public record SweepFolder(Path path, Sweep sweep) {
    private static final String MANIFEST = "sweep.json";

    /** Makes the folder, or takes up one that holds the same sweep. */
    public static SweepFolder create(Path path, Sweep sweep) {
        if (holdsASweep(path)) {
            refuseAnother(open(path), sweep);
            AtomicFiles.checkWritable(path.resolve(MANIFEST));
            return new SweepFolder(path, sweep);
        }
        AtomicFiles.makeFolder(path);
        SweepFolder folder = new SweepFolder(path, sweep);
        // Another shard may be making the folder too. It writes the manifest before any point, so look in that order.
        if (sweep.points().stream().anyMatch(folder::has) && !holdsASweep(path)) {
            throw new BadInputException(path + " holds points but no " + MANIFEST + ": give another --out");
        }
        AtomicFiles.write(path.resolve(MANIFEST), ResultsJson.format(sweep));
        return folder;
    }

    public static boolean holdsASweep(Path path) {
        return Files.exists(path.resolve(MANIFEST));
    }

    public static boolean isManifest(Path file) {
        return file.endsWith(MANIFEST);
    }

    public static SweepFolder open(Path path) {
        Path file = path.resolve(MANIFEST);
        Sweep sweep = ResultsJson.parse(file.toString(), TextFiles.read(file), Sweep.class, Sweep.FORMAT_VERSION);
        return new SweepFolder(path, sweep.checked());
    }

    private static void refuseAnother(SweepFolder folder, Sweep wanted) {
        Sweep found = folder.sweep;
        if (found.sameAs(wanted)) {
            return;
        }
        List<String> edited = wanted.inputs().keySet().stream()
                .filter(file -> !Objects.equals(
                        wanted.inputs().get(file), found.inputs().get(file)))
                .toList();
        String difference = found.command().equals(wanted.command())
                ? "was begun before " + String.join(" and ", edited) + " changed"
                : "holds another sweep (" + Results.commandLine(found.command()) + ")";
        throw new BadInputException(folder.path + " " + difference + ": give another --out, or remove it");
    }

    public boolean has(SweepPoint point) {
        return Files.exists(fileOf(point));
    }

    public Optional<Results> read(SweepPoint point) {
        return has(point) ? Optional.of(ResultsJson.read(fileOf(point))) : Optional.empty();
    }

    void save(SweepPoint point, Results results) {
        AtomicFiles.write(fileOf(point), ResultsJson.format(results));
    }

    private Path fileOf(SweepPoint point) {
        return path.resolve(String.format(Locale.ROOT, "point-%05d.json", point.number()));
    }
}
