--!strict
-- This peer's settings and presets, as the model reads them.

local Checker = require("./Checker")
local Fields = require("./Fields")
local Model = require("../Model/Tuning/Rulebook")
local Settings = require("../Model/Tuning/Settings")
local Tuning = require("../Tuning")
local Wording = require("./Wording")

local settings = Checker.withDefaults(Fields.Settings, {})
local current: Model.Rulebook = { Settings = settings :: any, Presets = Tuning.namedPresets }

--- What is wrong with a table of changes to the settings, or to one character's, if anything is.
local function fault(name: string, changes: any, isForOne: boolean): string?
	if type(changes) ~= "table" then
		return Wording.problem(name, changes, "must be a table")
	end
	for key in changes do
		if settings[key] == nil then
			return Wording.unknown("setting", tostring(key), settings)
		elseif isForOne and not table.find(Settings.OWN_SETTINGS, key) then
			local own = table.concat(Settings.OWN_SETTINGS, ", ")
			return `{key} is for the whole game; leave out the character, or set only {own}`
		end
	end
	for _, field in Fields.Settings do
		local value = changes[field.Key]
		if value ~= nil and not Checker.fits(field, value) then
			return Wording.problem(field.Key, value, `must be {field.Allowed}`)
		end
	end
	return nil
end

local configuredKeys: { [string]: boolean } = {}
for key in settings do
	configuredKeys[key] = false
end

local function configure(changes: any)
	for key, value in changes do
		settings[key], configuredKeys[key] = value, true
	end
end

--- Returns whether the game has set the setting named `key`, to any value.
local function isConfigured(key: string): boolean
	return configuredKeys[key]
end

--- One character's settings, after some changes. Any that it has not been given follow the game's.
local function ownSettings(before: Settings.Settings?, changes: any): Settings.Settings
	local own: any = before or setmetatable({}, { __index = settings })
	for key, value in changes do
		own[key] = value
	end
	return own
end

return table.freeze({
	current = current,
	fault = fault,
	configure = configure,
	isConfigured = isConfigured,
	ownSettings = ownSettings,
})
