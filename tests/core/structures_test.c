/* The wheel, the heap of delayed events, the map and the sorts against simple models; and text. */
#include "fixture.h"
#include "heapsort.h"

enum { COUNT = 200, STEPS = 20000 };

/* What is due, by index from 1. An order of 0 is absent. */
typedef struct Deadlines {
    Ticks due[COUNT + 1];
    uint64_t order[COUNT + 1];
} Deadlines;

static uint32_t first_due(const Deadlines *model, Ticks limit) {
    uint32_t first = 0;
    for (uint32_t i = 1; i <= COUNT; i++) {
        if (!model->order[i] || model->due[i] > limit) continue;
        bool is_tie = model->due[i] == model->due[first];
        if (!first ||
            (is_tie ? model->order[i] < model->order[first] : model->due[i] < model->due[first])) {
            first = i;
        }
    }
    return first;
}

/* From no time to many turns of the wheel, with many ties. */
static Ticks some_span(TestRandom *random) {
    Ticks count = random_below(random, 4);
    return count << random_below(random, 37);
}

TEST(the_wheel_gives_deadlines_in_order) {
    TestRandom random = {1};
    Deadlines model = {0};
    Wheel wheel = {0};
    Ticks now = 0;
    assert_true(stance_wheel_reserve(&wheel, &fixture->memory, COUNT));
    for (uint64_t order = 1; order <= STEPS; order++) {
        uint32_t index = 1 + random_below(&random, COUNT);
        if (model.order[index]) stance_wheel_remove(&wheel, index);
        model.due[index] = now + some_span(&random);
        model.order[index] = order;
        stance_wheel_add(&wheel, index, model.due[index], order);
        if (!one_in(&random, 20)) continue;
        now += some_span(&random) / 8;
        do {
            index = stance_wheel_take(&wheel, now);
            assert_int_equal(index, first_due(&model, now));
            model.order[index] = 0;
        } while (index);
    }
    stance_wheel_free(&wheel, &fixture->memory);
}

TEST(the_heap_of_delayed_events_keeps_the_first_at_its_root) {
    TestRandom random = {2};
    Deadlines model = {0};
    Messages messages = {0};
    MessageId root = 0;
    size_t count = 0;
    assert_true(LIST_RESERVE(&fixture->memory, messages.pool, COUNT));
    for (uint64_t order = 1; order <= STEPS; order++) {
        MessageId id = root && one_in(&random, 4) ? root : 1 + random_below(&random, COUNT);
        if (model.order[id]) {
            root = stance_delayed_remove(&messages, root, id);
            model.order[id] = 0;
            count--;
        } else {
            message_at(&messages, id)->as.delayed.due = model.due[id] = random_below(&random, 50);
            message_at(&messages, id)->order = model.order[id] = order;
            root = stance_delayed_add(&messages, root, id);
            count++;
        }
        assert_int_equal(root, first_due(&model, TICKS_NEVER));
        size_t walked = 0;
        for (id = root; id; id = stance_delayed_next(&messages, id)) walked++;
        assert_int_equal(walked, count);
    }
    LIST_FREE(&fixture->memory, messages.pool);
}

TEST(the_map_holds_what_was_put_and_not_removed) {
    TestRandom random = {3};
    IndexMap map = {0};
    uint32_t model[COUNT] = {0};
    size_t count = 0;
    for (uint32_t step = 1; step <= STEPS; step++) {
        unsigned index = random_below(&random, COUNT);
        uint64_t key = (uint64_t)(index / 8) << 32 | (index % 8 + 1);
        assert_int_equal(stance_index_map_get(&map, key), model[index]);
        count -= model[index] != 0;
        model[index] = one_in(&random, 3) ? 0 : step;
        count += model[index] != 0;
        if (model[index]) {
            assert_true(stance_index_map_put(&map, &fixture->memory, key, step));
        } else {
            stance_index_map_remove(&map, key);
        }
        assert_int_equal(map.count, count);
    }
    stance_index_map_free(&map, &fixture->memory);
}

/* The numbers from 0 up to `count`, in any order. */
static void shuffle(TestRandom *random, unsigned *numbers, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsigned other = random_below(random, i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
}

static bool is_less(const void *context, const void *left, const void *right) {
    (void)context;
    return *(const unsigned *)left < *(const unsigned *)right;
}

TEST(arrays_and_lists_of_messages_sort_at_every_length) {
    TestRandom random = {4};
    Messages messages = {0};
    unsigned numbers[COUNT] = {0};
    assert_true(LIST_RESERVE(&fixture->memory, messages.pool, COUNT));
    for (unsigned count = 0; count <= COUNT; count++) {
        MessageList list = {0};
        shuffle(&random, numbers, count);
        for (MessageId id = 1; id <= count; id++) {
            message_at(&messages, id)->order = numbers[id - 1];
            list_append(&messages, &list, id);
        }
        stance_heapsort(numbers, count, sizeof *numbers, is_less, NULL);
        list = stance_list_sort(&messages, list);
        for (unsigned i = 0; i < count; i++) {
            assert_int_equal(numbers[i], i);
            assert_int_equal(message_at(&messages, list_take(&messages, &list))->order, i);
        }
        assert_int_equal(list.last, 0);
    }
    LIST_FREE(&fixture->memory, messages.pool);
}

TEST(text_that_does_not_fit_is_cut_between_characters) {
    (void)fixture;
    char buffer[5];
    Text text = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&text, "ab%s", "\xE2\x82\xAC");
    stance_text_add(&text, "%s", "c");
    assert_string_equal(buffer, "ab");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(the_wheel_gives_deadlines_in_order),
        LISTED(the_heap_of_delayed_events_keeps_the_first_at_its_root),
        LISTED(the_map_holds_what_was_put_and_not_removed),
        LISTED(arrays_and_lists_of_messages_sort_at_every_length),
        LISTED(text_that_does_not_fit_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
