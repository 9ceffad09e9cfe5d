#include "rule/families/automaton.h"

#include "rule/families/tree_builder.h"

uint8_t automaton_next(const struct life_rule *rule, uint32_t parity, bool odd_cell,
                       const uint8_t *square)
{
    (void)parity;
    (void)odd_cell;
    const struct automaton *automaton = rule->family->automaton;
    const struct tree_inputs *inputs = automaton_inputs(rule);
    uint64_t summary = 0;
    for (uint32_t i = 0; i < inputs->levels; i++) {
        summary = automaton->read(rule, summary, inputs->places[i], square[inputs->places[i]]);
    }
    return automaton->next(rule, summary);
}

const struct life_rule *rule_as_tree(struct life_context *context, const struct life_rule *rule,
                                     struct life_error *error)
{
    if (rule->family == &rule_tree_family) {
        return rule_share(context, rule, error);
    }
    struct tree_builder builder = {
        .context = context, .states = rule->states, .inputs = *automaton_inputs(rule)};
    const branch root = branch_of_automaton(&builder, rule);
    return tree_builder_finish(&builder, root, (struct life_rule){.name = rule->name}, error);
}
