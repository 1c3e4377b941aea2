package dev.irreduce.reducer.internal.pass;

import dev.irreduce.reducer.internal.edit.Pass;
import java.util.List;
import java.util.stream.Stream;

/** Every built-in kind of edit, in the order in which the search prefers them. */
public final class Passes {
  public static final String DROP_ARGUMENTS = "drop-arguments";

  public static final Pass BLOBS = new DropBlobs();

  /** Run together before the cut: they remove bulk that is rarely the cause. */
  public static final List<Pass> OPENING =
      List.of(new DropChunks(), new DropLocations(), new DropComments(), new DropAliases(), BLOBS);

  public static final List<Pass> MAIN =
      List.of(
          new DropSymbols(),
          new KeepWrongOutput(),
          new OutputEarlierValue(),
          new ObservedConstants(),
          new OutlineCode(), // Early, because one success makes most other edits needless.
          new UseCustomSyntax(), // Early too, as it seldom fails and halves the text.
          new MergeBlocks(),
          new DropBlocks(),
          new ReturnEarly(),
          new DeleteOps(),
          new UnwrapRegions(),
          new ForceBranches(),
          new SubstituteArguments(),
          new DropArguments(),
          new DropCarriedValues(),
          new InlineCalls(),
          new SpecialiseCallees(),
          new ForwardOperands(),
          new DropCases(),
          new DropBlockArguments(),
          new CollapseSelects(),
          new DropResults(),
          new DropOperands(),
          new DeclareFunctions(),
          new SubstituteConstants(),
          new ReuseValues(),
          new DropConversions(),
          new SplatConstants(), // Before shapes, which a list of elements would pin.
          new DropAttributes(),
          new DropFlags(),
          new DropClauses(),
          new OneTrip(),
          new DropFields(),
          new ShrinkTypes(),
          new InlineAliases(),
          new ShrinkShapes(),
          new ScaleSizes(),
          new DropRank(),
          new ShrinkNumbers(),
          new DropTokens());

  /** Whether one of their edits is valid depends only on the op that it changes. */
  public static final List<Pass> LOCAL =
      MAIN.stream()
          .filter(
              pass ->
                  pass instanceof DropAttributes
                      || pass instanceof DropOperands
                      || pass instanceof DropFlags
                      || pass instanceof DropClauses
                      || pass instanceof UseCustomSyntax
                      || pass instanceof DropTokens)
          .toList();

  /** Run once at the end, since new names would make every cached answer useless. */
  public static final Pass TIDY = new Tidy();

  private Passes() {}

  public static List<Pass> all() {
    return Stream.of(OPENING, MAIN, List.of(TIDY)).flatMap(List::stream).toList();
  }
}
