#include "explore/random_input.h"

static HeldActions any_action(Rng *rng, int action_count) {
    return (HeldActions)1 << rng_below(rng, (size_t)action_count);
}

static HeldActions any_choice(RandomInput *input) {
    HeldActions left = input->policy.choices;
    size_t count = actions_count(left);
    for (size_t skipped = count ? rng_below(&input->rng, count) : 0; skipped; skipped--)
        left &= left - 1;
    return actions_first(left);
}

static InputPolicy new_policy(Rng *rng, int action_count, HeldActions held) {
    static const PlayStyle styles[] = {STYLE_TAP,       STYLE_TAP,       STYLE_TAP,
                                       STYLE_HOLD_ONE,  STYLE_HOLD_ONE,  STYLE_HOLD_MANY,
                                       STYLE_HOLD_MANY, STYLE_HOLD_MANY, STYLE_HOLD_MANY,
                                       STYLE_HOLD_MANY, STYLE_HOLD_MANY, STYLE_WAIT};
    InputPolicy policy = {.style = styles[rng_below(rng, sizeof styles / sizeof *styles)]};
    policy.patience = (size_t)1 << rng_below(rng, 4);
    if (action_count == 0 || policy.style == STYLE_WAIT)
        return (InputPolicy){
            .style = STYLE_WAIT, .pinned = rng_one_in(rng, 2) ? held : 0, .patience = 1};
    size_t odds = 1 + rng_below(rng, 3);
    for (int i = 0; i < action_count; i++)
        if (rng_one_in(rng, odds)) policy.choices |= (HeldActions)1 << i;
    if (!policy.choices) policy.choices = any_action(rng, action_count);
    /* Keeping held actions down is what lets a run continue through a jump. */
    if (policy.style != STYLE_HOLD_ONE && rng_one_in(rng, 2))
        policy.pinned = rng_one_in(rng, 2) ? held & rng_next(rng) : any_action(rng, action_count);
    return policy;
}

RandomInput random_input_begin(uint64_t seed, int action_count, HeldActions held,
                               InputPolicy earlier) {
    RandomInput input = {.rng = {seed}, .policy = earlier};
    Rng *rng = &input.rng;
    if (!earlier.patience || action_count == 0 || rng_one_in(rng, 2))
        input.policy = new_policy(rng, action_count, held);
    else if (rng_one_in(rng, 2))
        input.policy.choices ^= any_action(rng, action_count);
    input.held = held & input.policy.choices;
    return input;
}

static void add_tap(RandomInput *input, InputTrack *track) {
    Rng *rng = &input->rng;
    HeldActions tapped = rng_one_in(rng, input->policy.patience) ? any_choice(input) : 0;
    size_t start = rng_below(rng, FRAMES_PER_MOVE - 1);
    size_t end = start + 1 + rng_below(rng, FRAMES_PER_MOVE - 1 - start);
    for (size_t frame = 0; frame < FRAMES_PER_MOVE; frame++)
        LIST_PUSH(*track, input->policy.pinned | (frame >= start && frame < end ? tapped : 0));
}

void random_input_add_move(RandomInput *input, InputTrack *track) {
    Rng *rng = &input->rng;
    const InputPolicy *policy = &input->policy;
    if (policy->style == STYLE_TAP) {
        add_tap(input, track);
        return;
    }
    HeldActions before = input->held;
    if (policy->style == STYLE_HOLD_ONE && rng_one_in(rng, policy->patience))
        input->held = rng_one_in(rng, 8) ? 0 : any_choice(input);
    for (HeldActions left = policy->choices; policy->style == STYLE_HOLD_MANY && left;
         left &= left - 1)
        if (rng_one_in(rng, 1 + policy->patience)) input->held ^= actions_first(left);
    size_t change = rng_below(rng, FRAMES_PER_MOVE);
    for (size_t frame = 0; frame < FRAMES_PER_MOVE; frame++)
        LIST_PUSH(*track, policy->pinned | (frame < change ? before : input->held));
}
