--!strict
-- A record of what was borrowed from the game, so that all of it can be given back.

export type Change = { Instance: Instance, Property: string, Original: unknown, Written: unknown }

export type UndoLog = {
	Changes: { Change }, -- oldest first
	ByInstance: { [Instance]: { [string]: Change } },
	Chores: { () -> () },
}

local revision = 0

local UndoLog = {}

--- Returns a number that grows whenever the original values in any log change.
function UndoLog.getRevision(): number
	return revision
end

--- Advances the revision, for a change that is about to be logged in a later frame.
function UndoLog.noteChange()
	revision += 1
end

function UndoLog.new(): UndoLog
	return { Changes = {}, ByInstance = {}, Chores = {} }
end

--- Writes a property. If someone else has written it since we last did, theirs is what goes back.
function UndoLog.set(log: UndoLog, instance: Instance, property: string, value: unknown)
	local properties = instance :: any
	local current, changes = properties[property], log.ByInstance[instance] or {}
	local change = changes[property]
	if not change then
		change = { Instance = instance, Property = property, Original = current, Written = current }
		log.ByInstance[instance], changes[property] = changes, change
		table.insert(log.Changes, change)
		revision += 1
	end
	if current ~= value then
		change.Original = if change.Written == current then change.Original else current
		properties[property] = value
		-- The engine rounds numbers to 32 bits, so all but a flag is read back.
		change.Written = if type(value) == "boolean" then value else properties[property]
	end
end

--- Has the log leave `property` of `instance` as it is when it is undone.
function UndoLog.keep(log: UndoLog, instance: Instance, property: string)
	local change = log.ByInstance[instance] and log.ByInstance[instance][property]
	if change then
		change.Original = change.Written
	end
end

--- Has `chore` run when the log is undone. The last one added runs first.
function UndoLog.finally(log: UndoLog, chore: () -> ())
	table.insert(log.Chores, chore)
end

--- Parents an instance of ours, until the log is undone. A clone of the parent leaves it out.
function UndoLog.add(log: UndoLog, instance: Instance, parent: Instance)
	instance.Archivable = false
	UndoLog.finally(log, function()
		instance:Destroy()
	end)
	instance.Parent = parent
end

--- Keeps a connection until the log is undone.
function UndoLog.listen(log: UndoLog, connection: RBXScriptConnection)
	UndoLog.finally(log, function()
		connection:Disconnect()
	end)
end

--- Allows or forbids a Humanoid's state, on this peer, until the log is undone.
function UndoLog.setState(
	log: UndoLog,
	humanoid: Humanoid,
	state: Enum.HumanoidStateType,
	enabled: boolean
)
	if humanoid:GetStateEnabled(state) ~= enabled then
		humanoid:SetStateEnabled(state, enabled)
		UndoLog.finally(log, function()
			humanoid:SetStateEnabled(state, not enabled)
		end)
	end
end

--- Gives everything back, newest first, but for what someone else wrote last. It can be used again.
function UndoLog.undo(log: UndoLog?)
	if not (log and (log.Changes[1] or log.Chores[1])) then
		return
	end
	local changes, chores = log.Changes, log.Chores
	log.Changes, log.ByInstance, log.Chores = {}, {}, {}
	revision += #changes
	for index = #changes, 1, -1 do
		local change = changes[index]
		local properties, written = change.Instance :: any, change.Written
		if change.Original ~= written and properties[change.Property] == written then
			properties[change.Property] = change.Original
		end
	end
	for index = #chores, 1, -1 do
		chores[index]()
	end
end

return table.freeze(UndoLog)
