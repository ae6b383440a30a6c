package io.tuplock.internal.sweep;

import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsJson;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** A sweep's folder: {@code sweep.json}, and one results file for each point that has ended. */
public record SweepFolder(Path path, Sweep sweep) {
    private static final String MANIFEST = "sweep.json";

    /** Makes the folder, or takes up one that holds the same sweep. */
    public static SweepFolder create(Path path, Sweep sweep) {
        if (holdsASweep(path)) {
            SweepFolder found = open(path);
            refuseAnother(found, sweep);
            AtomicFiles.checkWritable(path.resolve(MANIFEST));
            return found;
        }
        AtomicFiles.makeFolder(path);
        SweepFolder folder = new SweepFolder(path, sweep);
        // Another shard may be making the folder too. It writes the manifest before any point, so look in that order.
        if (sweep.points().stream().anyMatch(folder::has) && !holdsASweep(path)) {
            throw new BadInputException(path + " holds points but no " + MANIFEST + ": give another --out");
        }
        // A link, unlike a rename, fails if the name is taken: of two sweeps that begin together, one finds the
        // other's.
        Path draft = path.resolve("." + UUID.randomUUID() + ".tmp");
        AtomicFiles.write(draft, ResultsJson.format(sweep));
        try {
            Files.createLink(path.resolve(MANIFEST), draft);
        } catch (FileAlreadyExistsException taken) {
            refuseAnother(open(path), sweep);
        } catch (IOException e) {
            throw new BadInputException("cannot write " + path.resolve(MANIFEST) + ": " + e.getMessage(), e);
        } finally {
            draft.toFile().delete();
        }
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
            if (found.formatVersion() < Sweep.FORMAT_VERSION
                    && !found.points().stream().allMatch(folder::has)) {
                throw new BadInputException(
                        folder.path + " was begun by tuplock 0.1.0, whose points would make a false trend with"
                                + " new ones: give another --out. tuplock report still reads it");
            }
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
        if (!has(point)) {
            return Optional.empty();
        }
        Results results = ResultsJson.read(fileOf(point));
        if (!point.madeWith(results.command())) {
            throw new BadInputException(fileOf(point) + " is not the point " + point.label() + " of the sweep in its "
                    + MANIFEST + ": remove it, and run the sweep again");
        }
        return Optional.of(results);
    }

    void save(SweepPoint point, Results results) {
        AtomicFiles.write(fileOf(point), ResultsJson.format(results));
    }

    private Path fileOf(SweepPoint point) {
        return path.resolve(String.format(Locale.ROOT, "point-%05d.json", point.number()));
    }
}
