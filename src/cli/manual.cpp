#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/output_file.hpp"
#include "fogbow/base/version.hpp"

namespace fogbow::cli {
namespace {

using Commands = std::vector<std::unique_ptr<Command>>;

/// With `escape` before each of the special letters.
std::string escaped(std::string_view text, std::string_view special, std::string_view escape = "\\") {
    std::string safe;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) safe += escape;
        safe += letter;
    }
    return safe;
}

std::string roff(std::string_view text) {
    return "\\&" + escaped(text, "-\\");
}

bool is_flag(const Argument& argument) {
    return argument.name.starts_with('-');
}

bool takes_file(const Argument& argument) {
    return argument.value_name == "FILE" || argument.value_name == "OUT" || argument.value_name == "PROGRAM";
}

/// The words of a value such as `white|black`, with spaces between; none for any other.
std::string choices_of(const Argument& argument) {
    std::string words = argument.value_name.find('|') == std::string::npos ? "" : argument.value_name;
    std::replace(words.begin(), words.end(), '|', ' ');
    return words;
}

std::string man_page(const Commands& commands) {
    std::string text = fmt::format(R"(.TH FOGBOW 1 "" "fogbow {}"
.SH NAME
fogbow \- play, review and study fog-of-war chess
.SH SYNOPSIS
.B fogbow
.I command
.RI [ argument ...]
.SH DESCRIPTION
In fog-of-war chess a player sees only the squares that their pieces can move to, there is no check,
and taking the king wins.
Fogbow holds every board that fits what it has seen, and solves for an equilibrium over them.
.SH COMMANDS
)",
                                   version());
    for (const auto& command : commands) {
        const Command::Help help = command->help();
        text += fmt::format(".SS {}\n{}.\n.PP\n.EX\n{}\n.EE\n", roff(help.name), roff(help.summary),
                            roff(help.example));
        for (const Argument& argument : command->arguments()) {
            const std::string value = is_flag(argument) ? argument.value_name : "";
            text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(argument.name), roff(value),
                                roff(argument.help));
        }
    }
    return text + R"(.SH ENVIRONMENT
.TP
.B FOGBOW_CPU
The vector path to use: portable, avx2 or avx512.
.TP
.B FOGBOW_ENGINE_TOKEN
The bearer token of the server's engine API.
.TP
.B FOGBOW_STOCKFISH
The Stockfish program, for the baselines and the labeller.
.SH EXIT STATUS
0 for success, 1 if a check failed, 2 for bad input, and 130 after an interrupt.
.SH SEE ALSO
The whole manual is in share/doc/fogbow, beside the program's bin folder.
)";
}

std::string bash_completion(const Commands& commands) {
    std::string names;
    std::string values;
    std::string flags;
    for (const auto& command : commands) {
        const std::string_view name = command->help().name;
        names += fmt::format("{} ", name);
        flags += fmt::format("        {}:*:-*) words='", name);
        for (const Argument& argument : command->arguments()) {
            const std::string choices = choices_of(argument);
            if (is_flag(argument)) flags += argument.name + ' ';
            if (choices.empty()) continue;
            values += fmt::format("        {}:{}:*) words='{}' ;;\n", name,
                                  is_flag(argument) ? argument.name : name, choices);
        }
        flags += "--help' ;;\n";
    }
    return fmt::format(R"(_fogbow() {{
    local words=
    ((COMP_CWORD == 1)) && words='{}--help --version'
    ((COMP_CWORD == 1)) || case ${{COMP_WORDS[1]}}:$3:$2 in
{}{}    esac
    COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _fogbow fogbow
)",
                       names, flags, values);
}

std::string zsh_specification(const Argument& argument) {
    const std::string choices = choices_of(argument);
    const std::string action =
        takes_file(argument) ? "_files" : (choices.empty() ? " " : "(" + choices + ")");
    const std::string value = fmt::format(":{}:{}", escaped(argument.value_name, ":"), action);
    const std::string_view many = argument.repeats ? "*" : "";
    if (!is_flag(argument)) return fmt::format("{}{}", many, value);
    return fmt::format("{}{}[{}]{}", many, argument.name, escaped(argument.help, "[]:"),
                       argument.value_name.empty() ? "" : value);
}

std::string zsh_completion(const Commands& commands) {
    const auto word = [](std::string_view text) { return '"' + escaped(text, "\"$`") + '"'; };
    std::string names;
    std::string cases;
    for (const auto& command : commands) {
        const Command::Help help = command->help();
        names += fmt::format("    {}\n", word(fmt::format("{}:{}", help.name, help.summary)));
        cases += fmt::format("    {}) _arguments --help", help.name);
        for (const Argument& argument : command->arguments()) {
            cases += fmt::format(" \\\n        {}", word(zsh_specification(argument)));
        }
        cases += " ;;\n";
    }
    return fmt::format(R"(#compdef fogbow
local -a names=(
{})
if ((CURRENT == 2)); then
    _describe command names
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string fish_completion(const Commands& commands) {
    std::string text;
    for (const auto& command : commands) {
        const Command::Help help = command->help();
        text += fmt::format("complete -c fogbow -n __fish_use_subcommand -f -a {} -d '{}'\n", help.name,
                            escaped(help.summary, "'\\"));
        for (const Argument& argument : command->arguments()) {
            const std::string choices = choices_of(argument);
            if (!is_flag(argument) && choices.empty()) continue;
            text += fmt::format("complete -c fogbow -n '__fish_seen_subcommand_from {}'", help.name);
            if (is_flag(argument)) text += " -l " + argument.name.substr(2);
            if (!argument.value_name.empty())
                text += takes_file(argument) ? " -r" : fmt::format(" -x -a '{}'", choices);
            text += fmt::format(" -d '{}'\n", escaped(argument.help, "'\\"));
        }
    }
    return text;
}

class ManualCommand final : public Command {
    Help help() const override {
        return {"manual", "Write the man page, or a shell's completions", "fogbow manual man --out fogbow.1"};
    }

    std::vector<Argument> arguments() override {
        const auto choose = [this](const std::string& value) {
            format_ = parse_choice(value, {"man", "bash", "zsh", "fish"});
        };
        return {{"FORMAT", "man|bash|zsh|fish", "man, bash, zsh or fish", choose, true},
                text_flag("--out", "FILE", output_, "The file to write (default: the standard output)")};
    }

    int run() override {
        constexpr std::array writers{man_page, bash_completion, zsh_completion, fish_completion};
        const std::string text = writers.at(format_)(all_commands());
        if (output_) {
            OutputFile(*output_, {}).write_whole(text);
        } else {
            fmt::print("{}", text);
        }
        return 0;
    }

    std::size_t format_ = 0;
    std::optional<std::string> output_;
};

}  // namespace

std::unique_ptr<Command> manual_command() {
    return std::make_unique<ManualCommand>();
}

}  // namespace fogbow::cli
