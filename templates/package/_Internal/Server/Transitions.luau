--!strict
-- Carries out the events that the model answers with: on the rig, for its driver, for the clients
-- and for the game's listeners.

local Budgets = require("./Budgets")
local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Core = require("../Poise/Core")
local Drivers = require("./Drivers")
local Events = require("../Runtime/Events")
local Facts = require("../Model/Rules/Facts")
local Handover = require("../Model/Sync/Handover")
local HumanoidRestore = require("./HumanoidRestore")
local Joints = require("../Rig/Joints")
local Lifecycle = require("../Playback/Lifecycle")
local ModelEvents = require("../Model/Character/Events")
local Modes = require("../Model/Character/Modes")
local Outbox = require("./Outbox")
local Packing = require("../Net/Packing")
local Rig = require("../Rig")
local RigSetup = require("../Rig/RigSetup")
local Throws = require("../Model/Rules/Throws")
local UndoLog = require("../Rig/UndoLog")
local Warnings = require("./Warnings")
local Watched = require("./Watched")

local Happened, Mode = ModelEvents.Happened, Modes.Mode

type Record = Characters.Record
type Event = ModelEvents.Event

local Transitions = {}

--- Adds to the facts what only the server knows.
function Transitions.complete(record: Record, facts: Facts.Facts): Facts.Facts
	facts.ServerDrives = record.Driver == nil
	facts.WithinBudget = Budgets.hasRoom(record.Model)
	return facts
end

local function loosenIfDue(record: Record, now: number)
	local setup, lease = record.Setup, record.Lease
	if
		setup
		and lease
		and setup.Waits
		and Handover.mayLoosen(lease.Handover, record.Character.Since, now)
	then
		RigSetup.loosen(setup)
		Drivers.review(record, setup.Rig, true, now)
	end
end

--- Sets the rig up for the mode, as it is made now, or else gives it back. Then finds its driver.
function Transitions.arrange(record: Record, now: number)
	local character, setup = record.Character, record.Setup
	local rig = if Characters.isIdle(record) then nil else Characters.rigOf(record)
	local isSetUp = Character.stateOf(character) ~= Modes.State.Idle -- a stun changes nothing on it
	if setup and not (isSetUp and setup.Rig == rig) then
		record.Setup = nil
		Lifecycle.release(record)
		RigSetup.undo(setup)
	end
	if not (rig and isSetUp) then
		UndoLog.undo(if record.DeathWatch then nil else record.KeptWhole)
		if rig then
			Drivers.review(record, rig, setup ~= nil, now)
		else
			Drivers.release(record, now)
		end
		return
	end
	local current = record.Setup or RigSetup.new(rig)
	record.Setup = current
	RigSetup.keepWhole(record.KeptWhole, rig.Humanoid)
	RigSetup.arrange(current, character)
	local isPosed = character.Rigid or character.Aloft
	if character.Mode == Mode.Limp and not isPosed and not Joints.anyLoose(rig) then
		Warnings.once(
			record.Model,
			"falls as one piece, because its joints have no BallSocketConstraints"
		)
	end
	Drivers.review(record, rig, true, now)
	loosenIfDue(record, now)
end

--- After a change of driver, or of what the rig is made of.
function Transitions.handOver(record: Record)
	Outbox.post(record, Packing.Handed, { Pinned = record.Pinned }, record.Driver)
	Lifecycle.sync(record)
end

local function enter(record: Record, event: Event, now: number)
	local character = record.Character
	if character.Holds == 0 then
		record.Holds, record.Grip = nil, nil
	end
	local previous = record.AppliedMode
	record.AppliedMode = character.Mode
	local traits, rig = Modes.traitsOf(character.Mode), record.Rig
	local movesRoot = traits.State ~= Modes.State.Idle
		or (character.Path and character.Path.Ticks > 0)
	if rig and rig.Root.Anchored and movesRoot and not traits.IsDead then
		Warnings.once(record.Model, "cannot be moved, because its HumanoidRootPart is Anchored")
	end
	Lifecycle.noteLying(record)
	Transitions.arrange(record, now)
	Outbox.entered(record, event)
	Events.announce(record, event.Recovered)
	Lifecycle.sync(record)
	HumanoidRestore.followMode(record, previous, now)
	if record.Lease then -- before any listener runs, so that a state that it sets is kept
		HumanoidRestore.update(record, record.Lease, now)
	end
	Budgets.update(record)
end

local function throw(record: Record, velocity: Throws.Throw, now: number)
	if not Characters.isIdle(record) then
		local character, rig = record.Character, record.Rig
		if rig and not character.Bowls then
			character.Bowls = Watched.isAnyoneInTheWay(record.Model, rig.Root, velocity)
		end
		Handover.addThrow(Drivers.leaseOf(record, now).Handover, velocity, now)
		return
	end
	local owner, isPinned = Drivers.readIdleOwner(record) -- the game has handled this death itself
	if not isPinned then
		Drivers.throw(record, owner, velocity)
	end
end

local function pause(record: Record, ticks: number)
	local owner, isPinned = Drivers.readIdleOwner(record)
	Outbox.post(record, Packing.Paused, { Ticks = ticks, Pinned = isPinned }, owner)
	Lifecycle.pause(record, not isPinned and owner == nil)
end

--- Lets the body change hands if it is time, and passes on any throw that has yet to land.
function Transitions.review(record: Record, rig: Rig.Rig, now: number)
	local driver, pinned = record.Driver, record.Pinned
	Drivers.review(record, rig, false, now)
	loosenIfDue(record, now)
	if driver ~= record.Driver or pinned ~= record.Pinned then
		Transitions.handOver(record)
	end
	Drivers.sendThrow(record, rig, now)
end

--- `source` is that of a break, or the thing encountered. `flinch` shows the hit, if there is one.
function Transitions.apply(
	record: Record,
	events: { Event },
	now: number,
	source: Instance?,
	flinch: (() -> ())?
)
	local core, broke, thrown = record.Core, nil :: Event?, false
	for _, event in events do
		local kind = event.Kind
		if kind == Happened.Entered then
			enter(record, event, now)
		elseif kind == Happened.Unseated and record.Rig then
			RigSetup.unseat(record.Rig.Humanoid)
		elseif kind == Happened.Flinched and flinch then
			flinch()
		elseif event.Throw then
			throw(record, event.Throw, now)
			thrown = true
		elseif event.Change then
			Outbox.post(record, Packing.Relayed, { Change = event.Change })
		elseif event.Result and core then
			broke = event
			local tier, overshoot = core.Tiers[event.Result.TierIndex + 1], event.Result.Overshoot
			Events.broke(record.Model, tier, overshoot, source)
		elseif event.Met then
			local thing = (record.Sighted and record.Sighted[event.Met]) or source
			Outbox.post(record, Packing.Encountered, { Kind = event.Met }, thing)
			Events.signal(Events.Encountered, record.Model, event.Met, thing)
		elseif kind == Happened.HoldsChanged then
			Outbox.holdsChanged(record)
			UndoLog.noteChange() -- a grip turns collisions off
		elseif kind == Happened.Paused then
			pause(record, event.Ticks)
		elseif kind == Happened.Stunned then
			Outbox.post(record, Packing.Stunned, { Seconds = event.Seconds })
			Events.signal(Events.Stunned, record.Model, event.Seconds)
		elseif kind == Happened.ImmunityChanged then
			Outbox.post(
				record,
				Packing.ImmunityChanged,
				{ UntilTick = record.Character.ImmuneUntil }
			)
		elseif kind == Happened.PoolChanged and core then
			Outbox.poolChanged(record)
			Events.write(function()
				Core.announce(core)
			end)
		end
	end
	if broke and broke.Result then -- last, once the pool is as the break leaves it
		Outbox.poolBroke(record, broke.Result, source)
	end
	if thrown and record.Setup then
		Transitions.review(record, record.Setup.Rig, now)
	end
end

return table.freeze(Transitions)
