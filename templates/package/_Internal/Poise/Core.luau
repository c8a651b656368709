--!strict
-- What lies behind a pool: its model state, its signals and its clock. Nothing here checks an
-- argument; Pool does that for games.

local Model = require("../Model/Rules/Poise")
local Signal = require("../Signal")
local Tuning = require("../Tuning")
local Types = require("../Types")

--- Called after each change that a game makes through the pool, and before any signal. `broke` is
--- nil unless the pool has just broken.
export type Hook = (broke: Model.Result?) -> ()

export type Core = {
	-- The model's Pool.
	State: Model.PoolState,
	Profile: Tuning.PoiseProfile,
	HyperArmor: boolean,
	AutoTick: boolean,

	Tiers: { Tuning.Tier }, -- the profile's, in ascending order
	ReadOnly: boolean, -- a client's mirror of a pool on the server
	Destroyed: boolean,
	Label: string, -- for Dump
	Hook: Hook?,

	Broken: Signal.Signal<string, number, number>,
	StaggerEnded: Signal.Signal<()>,
	Changed: Signal.Signal<number, number>,
	-- What listeners last heard.
	Told: { Current: number, MaxPoise: number, Staggered: boolean },
}

local Core = {}

-- The pools that time would change. Keys are weak, so an abandoned pool is collected. A staggered
-- pool is also its own value, which keeps it alive until OnStaggerEnded has fired.
local ticking: { [Core]: Core | true } = setmetatable({}, { __mode = "k" }) :: any
local heartbeat: RBXScriptConnection? = nil
local due: { Core } = {}

-- Every pool that is neither destroyed nor collected, with the order in which it was made.
local born: { [Core]: number } = setmetatable({}, { __mode = "k" }) :: any
local count = 0

local function disconnectIfIdle()
	if heartbeat and next(ticking) == nil then
		heartbeat:Disconnect()
		heartbeat = nil
	end
end

local function onHeartbeat(seconds: number)
	-- Listeners may start and stop pools, so they do not run while `ticking` is being walked.
	for core in ticking do
		table.insert(due, core)
	end
	for _, core in due do
		if ticking[core] then
			Model.advance(core.State, core.Profile, seconds)
			Core.announce(core)
		end
	end
	table.clear(due)
	disconnectIfIdle() -- the last pool may have been collected
end

local function schedule(core: Core)
	if core.Destroyed or not core.AutoTick or Model.isAtRest(core.State, core.Profile) then
		ticking[core] = nil
		disconnectIfIdle()
	elseif game then
		ticking[core] = if core.State.StaggerRemaining > 0 then core else true
		heartbeat = heartbeat or game:GetService("RunService").Heartbeat:Connect(onHeartbeat)
	end
end

--- The model's answer to a hit, as games see it. `tiers` are in ascending order.
function Core.result(result: Model.Result, tiers: { Tuning.Tier }): Types.PoiseResult
	local tier = if result.Outcome == "Broke" then tiers[result.TierIndex + 1] else nil
	return {
		Outcome = result.Outcome,
		Damage = result.Damage,
		Overshoot = result.Overshoot,
		TierName = tier and tier.Name,
		TierIndex = tier and result.TierIndex,
	}
end

--- Tells listeners what has changed. They may call back into the pool, so each signal is decided
--- just before it fires.
function Core.announce(core: Core, result: Types.PoiseResult?)
	local state, told = core.State, core.Told
	schedule(core)
	if told.Current ~= state.Current or told.MaxPoise ~= state.MaxPoise then
		told.Current, told.MaxPoise = state.Current, state.MaxPoise
		Signal.fire(core.Changed, state.Current, state.MaxPoise)
	end
	if result and result.TierName and result.TierIndex then
		told.Staggered = true
		Signal.fire(core.Broken, result.TierName, result.TierIndex, result.Overshoot)
	end
	local wasStaggered = told.Staggered
	told.Staggered = Model.isStaggered(state)
	if wasStaggered and not told.Staggered then
		Signal.fire(core.StaggerEnded)
	end
end

--- After a game has changed the pool.
function Core.publish(core: Core, result: Model.Result?)
	local answer = result and Core.result(result, core.Tiers)
	if core.Hook then
		core.Hook(if answer and answer.TierName then result else nil)
	end
	Core.announce(core, answer)
end

--- A full pool at rest.
function Core.new(profile: Tuning.PoiseProfile, label: string?): Core
	local state = Model.newState(profile)
	count += 1
	local core: Core = {
		State = state,
		Profile = profile,
		Tiers = Model.normaliseTiers(profile.Tiers),
		HyperArmor = false,
		AutoTick = true,
		ReadOnly = false,
		Destroyed = false,
		Label = label or `Pool {count}`,
		Broken = Signal.new(),
		StaggerEnded = Signal.new(),
		Changed = Signal.new(),
		Told = { Current = state.Current, MaxPoise = state.MaxPoise, Staggered = false },
	}
	born[core] = count
	return core
end

--- Every pool on this peer, oldest first.
function Core.all(): { Core }
	local cores = {}
	for core in born do
		table.insert(cores, core)
	end
	table.sort(cores, function(a, b)
		return born[a] < born[b]
	end)
	return cores
end

--- Lands a hit.
function Core.damage(core: Core, amount: number, hyperArmor: boolean): Types.PoiseResult
	local result = Model.applyPoiseDamage(core.State, core.Profile, amount, hyperArmor)
	local answer = Core.result(result, core.Tiers)
	if result.Damage > 0 then
		Core.publish(core, result)
	end
	return answer
end

--- Changes the rules, and fills the pool to their size. A stagger or immunity goes on.
function Core.setProfile(core: Core, profile: Tuning.PoiseProfile)
	Model.setProfile(core, profile)
	core.Tiers = Model.normaliseTiers(profile.Tiers)
	Core.publish(core)
end

--- Sets a mirror to the server's pool, from which it runs on by itself.
function Core.load(core: Core, pool: Model.Pool, broke: Model.Result?)
	core.State, core.Profile, core.AutoTick = pool.State, pool.Profile, pool.AutoTick
	core.Tiers = Model.normaliseTiers(pool.Profile.Tiers)
	Core.announce(core, broke and Core.result(broke, core.Tiers))
end

function Core.hasListeners(core: Core): boolean
	return Signal.hasListeners(core.Broken)
		or Signal.hasListeners(core.StaggerEnded)
		or Signal.hasListeners(core.Changed)
end

function Core.clearListeners(core: Core)
	Signal.clear(core.Broken)
	Signal.clear(core.StaggerEnded)
	Signal.clear(core.Changed)
end

--- Stops the clock and disconnects every listener. The hook is called one last time.
function Core.destroy(core: Core)
	if not core.Destroyed then
		core.Destroyed, born[core] = true, nil
		Core.clearListeners(core)
		Core.publish(core)
		core.Hook = nil
	end
end

return table.freeze(Core)
