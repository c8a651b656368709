--!strict
-- What the calls that start and end reactions do, once their arguments are checked.

local Corpses = require("../Server/Corpses")
local Hits = require("../Server/Hits")
local Holds = require("../Server/Holds")
local Objects = require("./Objects")
local Reactions = require("../Model/Character/Reactions")
local Reentrancy = require("../Runtime/Reentrancy")
local Roster = require("../Server/Roster")
local Rulebook = require("../Tuning/Rulebook")
local Types = require("../Types")
local Warnings = require("../Server/Warnings")

local FASTEST = Vector3.one * 1e6 -- studs/s: far over the cap on throws, and far from overflow

local Reacting = {}

function Reacting.begin(
	character: Model,
	direction: Vector3?,
	options: Types.BeginOptions,
	preset: Types.Preset
): boolean
	local way = direction or Vector3.zero
	local push = {
		Seed = math.floor(options.Seed or Hits.newSeed()),
		Intensity = options.Intensity or 1,
		DirectionX = way.X,
		DirectionY = way.Y,
		DirectionZ = way.Z,
	}
	return Roster.start(character, function(state, facts, now)
		return Reactions.shove(state, push, preset, facts, Rulebook.current, now)
	end)
end

function Reacting.ragdoll(
	character: Model,
	options: Types.RagdollOptions,
	preset: Types.Preset
): boolean
	local throw = options.Velocity and options.Velocity:Min(FASTEST):Max(-FASTEST)
	local order: Reactions.Knockdown = {
		Preset = if options.Preset ~= nil then preset else nil,
		Seconds = options.Duration,
		Velocity = throw and { X = throw.X, Y = throw.Y, Z = throw.Z },
	}
	return Roster.start(character, function(state, facts, now)
		return Reactions.knockDown(state, order, facts, Rulebook.current, now)
	end)
end

function Reacting.push(character: Model, velocity: Vector3, options: Types.PushOptions): boolean
	local throw, replaces = velocity:Min(FASTEST):Max(-FASTEST), options.Replace == true
	return Roster.change(character, function(state, facts, now)
		return Reactions.pushLimp(
			state,
			throw.X,
			throw.Y,
			throw.Z,
			replaces,
			facts,
			Rulebook.current,
			now
		)
	end)
end

function Reacting.hold(character: Model, options: Types.HoldOptions): Types.Hold?
	if options.Part and not options.By then
		Warnings.printOnce("Part has no effect in a Hold without By")
	end
	local hold = Holds.take(character, options.By, options.Part, options.CrawlSpeed)
	return hold
		and Objects.newHold({
			Release = function(velocity: Vector3?)
				Holds.release(character, hold, velocity and velocity:Min(FASTEST):Max(-FASTEST))
			end,
			IsActive = function()
				return Holds.isActive(character, hold)
			end,
		})
end

Reacting.leaveCorpse = Corpses.leave

function Reacting.recover(character: Model): boolean
	return Roster.change(character, Reactions.recover)
end

function Reacting.stop(character: Model): boolean
	return Roster.change(character, Reactions.stop)
end

function Reacting.reset(character: Model)
	Reentrancy.turn(Roster.recordOf(character), Roster.renew)
end

function Reacting.keepOnServer(character: Model, keep: boolean)
	local record = Roster.recordOf(character)
	record.Character.KeepOnServer, record.Kept = keep, true
end

return table.freeze(Reacting)
