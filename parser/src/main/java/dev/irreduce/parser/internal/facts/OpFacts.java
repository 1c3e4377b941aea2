package dev.irreduce.parser.internal.facts;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known about ops of one name. */
public final class OpFacts {
  static final OpFacts UNKNOWN =
      new OpFacts(EnumSet.noneOf(Trait.class), new EnumMap<>(Setting.class), false, false, null);

  /** An op has one of these, so stating one replaces the others. */
  static final Set<Trait> EFFECT_KINDS =
      EnumSet.of(
          Trait.PURE, Trait.READS, Trait.ALLOCATES, Trait.STORE, Trait.BARRIER, Trait.EFFECTS);

  /** The same holds for these. */
  private static final Set<Trait> DOMAINS = EnumSet.of(Trait.TOTAL, Trait.INDEXES, Trait.PARTIAL);

  final EnumSet<Trait> traits;
  final EnumMap<Setting, String> settings;
  private final boolean known;
  private final boolean listed;

  /** Kept apart from the stated facts, so that only those who ask for a guess get one. */
  private final @Nullable OpFacts guesses;

  private OpFacts(
      EnumSet<Trait> traits,
      EnumMap<Setting, String> settings,
      boolean known,
      boolean listed,
      @Nullable OpFacts guesses) {
    this.guesses = guesses;
    this.traits = traits;
    this.settings = settings;
    this.known = known;
    this.listed = listed;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public Optional<String> setting(Setting setting) {
    return Optional.ofNullable(settings.get(setting));
  }

  /** The stated setting, or else the guessed one. A tag must not depend on the answer. */
  public Optional<String> likely(Setting setting) {
    return setting(setting).or(() -> guessed().setting(setting));
  }

  /** A setting that is a comma-separated list; empty if it is not set. */
  public List<String> list(Setting setting) {
    String value = settings.get(setting);
    return value == null ? List.of() : List.of(value.split(",", -1));
  }

  /** A setting that is an operand position; -1 if it is not set. */
  public int position(Setting setting) {
    String value = settings.get(setting);
    return value == null ? -1 : Integer.parseInt(value);
  }

  /** Whether anything is known, if only through a pattern for the whole dialect. */
  public boolean isKnown() {
    return known;
  }

  /** Whether the facts say which effects the op has. */
  public boolean statesEffects() {
    return !Collections.disjoint(traits, EFFECT_KINDS);
  }

  /** Whether a facts file names this very op. */
  public boolean isListed() {
    return listed;
  }

  /** What is only guessed of the op. It may choose among edits, but must not decide a tag. */
  public OpFacts guessed() {
    return guesses == null ? UNKNOWN : guesses;
  }

  OpFacts guessing(OpFacts guessed) {
    return new OpFacts(traits, settings, known, listed, guessed);
  }

  OpFacts with(Set<Trait> more, Map<Setting, String> moreSettings, boolean byName) {
    EnumSet<Trait> added = EnumSet.noneOf(Trait.class);
    more.forEach(trait -> added.addAll(implied(trait)));
    EnumSet<Trait> all = traits.clone();
    for (Set<Trait> alternatives : List.of(EFFECT_KINDS, DOMAINS)) {
      if (!Collections.disjoint(added, alternatives)) {
        all.removeAll(alternatives);
      }
    }
    all.addAll(added);
    if (added.contains(Trait.LOOSE)) {
      all.remove(Trait.WHOLE);
    }
    EnumMap<Setting, String> allSettings = settings.clone();
    allSettings.putAll(moreSettings);
    return new OpFacts(all, allSettings, true, byName, null);
  }

  private static List<Trait> implied(Trait trait) {
    return switch (trait) {
      case FUNCTION, MODULE -> List.of(trait, Trait.SYMBOL, Trait.ISOLATED, Trait.EFFECTS);
      case RETURN, TERMINATOR -> List.of(trait, Trait.TERMINATOR, Trait.PURE);
      case CONSTANT, SELECT -> List.of(trait, Trait.PURE);
      case SYMBOL, CALL -> List.of(trait, Trait.EFFECTS);
      case PORTS -> List.of(trait, Trait.CALL, Trait.EFFECTS);
      default -> List.of(trait);
    };
  }
}
