#pragma once

#include <functional>
#include <list>
#include <string>

#include "fogbow/base/json_field.hpp"
#include "fogbow/records/written_game.hpp"

namespace fogbow {

/// Replays Mistboard's event logs, whose rooms may be interleaved. Like the server it passes over moves
/// that are out of turn or after the end, but it warns of them.
class EventLog {
public:
    static constexpr std::size_t max_open_rooms = 1000;

    struct Listener {
        std::function<void(GameRecord)> on_game;
        std::function<void(const std::string&)> on_bad_game;
        Warn warn;
    };

    explicit EventLog(Listener listener) : listener_(std::move(listener)) {}

    static bool is_event(const JsonField& json) { return json.find("type").has_value(); }

    /// Throws InputError if the event cannot be given to any room.
    void add(const JsonField& event, std::size_t line);

    /// A line could not be read, so a move that does not fit from now on may follow a missing one.
    void note_gap();

    /// Hands on all games, in the order in which their rooms were made. One that just stops is unfinished.
    void close_all();

private:
    struct Room {
        std::string id;
        WrittenGame written;
        Game game;
        std::string fault;
        std::string refused_move;  // a fault, unless its player tries again
        bool after_gap = false;
        bool aborted = false;

        bool is_over() const { return aborted || game.outcome().is_over() || !fault.empty(); }
    };

    void apply(Room& room, const JsonField& event, std::size_t line) const;
    void play(Room& room, const JsonField& event, std::size_t line) const;
    void close_first();

    Listener listener_;
    std::list<Room> rooms_;
    std::optional<std::string> last_stray_room_;
    bool has_had_rooms_ = false;
};

}  // namespace fogbow
